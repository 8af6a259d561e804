package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	apirequest "k8s.io/apiserver/pkg/endpoints/request"
)

// Request is one request of the operator. Its method is WATCH for a watch. The path of a POST that creates a child
// ends in its name.
type Request struct{ Method, Path string }

func (r Request) String() string { return r.Method + " " + r.Path }

// IsWrite reports whether the request is one.
func (r Request) IsWrite() bool { return r.Method != http.MethodGet && r.Method != "WATCH" }

// InfoOf returns what a request is about, as the API server sees it.
func InfoOf(req *http.Request) *apirequest.RequestInfo {
	parser := &apirequest.RequestInfoFactory{
		APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api"),
	}
	info, _ := parser.NewRequestInfo(req) // It comes with all that could be read.
	return info
}

// RoundTripper is a function as a transport.
type RoundTripper func(*http.Request) (*http.Response, error)

// RoundTrip calls the function.
func (f RoundTripper) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

// Requests is a list of requests, in the order of their sending.
type Requests []Request

// Writes returns the writes.
func (rs Requests) Writes() Requests {
	return slices.DeleteFunc(slices.Clone(rs), func(r Request) bool { return !r.IsWrite() })
}

// Calls returns everything but the watches.
func (rs Requests) Calls() Requests {
	return slices.DeleteFunc(slices.Clone(rs), func(r Request) bool { return r.Method == "WATCH" })
}

// Matching returns the requests that Match.
func (rs Requests) Matching(method, pathSuffix string) Requests {
	return slices.DeleteFunc(slices.Clone(rs), func(r Request) bool { return !r.Match(method, pathSuffix) })
}

// Write stands for the methods that create or change a child.
const Write = "POST or PATCH"

// Match reports whether the request has that method, if one is given, and its path that end.
func (r Request) Match(method, pathSuffix string) bool {
	isWrite := method == Write && (r.Method == http.MethodPost || r.Method == http.MethodPatch)
	return (method == "" || r.Method == method || isWrite) && strings.HasSuffix(r.Path, pathSuffix)
}

// Traffic stands between the operator and the API server. It records every request, and can spoil some.
type Traffic struct {
	mu       sync.Mutex
	requests Requests
	faults   []*fault
	watches  map[string]int
}

type fault struct {
	method, pathSuffix string
	// One of these says what happens.
	refuse    int
	loseReply bool
	delay     chan struct{}
}

func (f fault) awaitLift(done <-chan struct{}) {
	if f.delay != nil {
		select {
		case <-f.delay:
		case <-done:
		}
	}
}

// Take returns the requests since it was last called.
func (t *Traffic) Take() (taken Requests) {
	t.mu.Lock()
	defer t.mu.Unlock()
	taken, t.requests = t.requests, nil
	return taken
}

// Peek is Take without forgetting.
func (t *Traffic) Peek() Requests {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.requests)
}

// Watches counts the open watches on a path.
func (t *Traffic) Watches(path string) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.watches[path]
}

// Refuse answers matching requests with an HTTP status, until lift is called.
func (t *Traffic) Refuse(method, pathSuffix string, status int) (lift func()) {
	return t.add(&fault{method: method, pathSuffix: pathSuffix, refuse: status})
}

// LoseReplies lets matching requests through, but breaks the connection before the reply.
func (t *Traffic) LoseReplies(method, pathSuffix string) (lift func()) {
	return t.add(&fault{method: method, pathSuffix: pathSuffix, loseReply: true})
}

// DelayWatches holds back the events of matching watches.
func (t *Traffic) DelayWatches(pathSuffix string) (lift func()) { return t.Hold("WATCH", pathSuffix) }

// Hold keeps matching requests from reaching the API server, until lift is called.
func (t *Traffic) Hold(method, pathSuffix string) (lift func()) {
	return t.add(&fault{method: method, pathSuffix: pathSuffix, delay: make(chan struct{})})
}

func (t *Traffic) add(f *fault) (lift func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.faults = append(t.faults, f)
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.faults = slices.DeleteFunc(t.faults, func(other *fault) bool { return other == f })
		if f.delay != nil {
			close(f.delay)
		}
	}
}

func (t *Traffic) faultFor(r Request) fault {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, f := range t.faults {
		if r.Match(f.method, f.pathSuffix) {
			return *f
		}
	}
	return fault{}
}

func (t *Traffic) countWatch(path string, delta int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.watches == nil {
		t.watches = map[string]int{}
	}
	t.watches[path] += delta
}

type tap struct {
	*Traffic
	next http.RoundTripper
}

func (t tap) RoundTrip(request *http.Request) (*http.Response, error) {
	r := Request{Method: request.Method, Path: request.URL.Path}
	if request.URL.Query().Get("watch") == "true" {
		r.Method = "WATCH"
	}
	if created := childIn(request); created != nil && r.Method == http.MethodPost {
		r.Path += "/" + created.GetName()
	}
	t.mu.Lock()
	t.requests = append(t.requests, r)
	t.mu.Unlock()

	f := t.faultFor(r)
	if f.refuse != 0 {
		return refusal(request, f.refuse)
	}
	if r.Method != "WATCH" {
		f.awaitLift(request.Context().Done())
	}
	response, err := t.next.RoundTrip(request)
	if err == nil && f.loseReply {
		return nil, errors.Join(errors.New("the reply was lost"), response.Body.Close())
	}
	if err == nil && r.Method == "WATCH" {
		t.countWatch(r.Path, 1)
		response.Body = &watchBody{ReadCloser: response.Body, tap: t, request: r, done: request.Context().Done()}
	}
	return response, err
}

func refusal(request *http.Request, code int) (*http.Response, error) {
	body, err := json.Marshal(metav1.Status{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"},
		Status:   metav1.StatusFailure, Code: int32(code), Message: "refused by the test",
	})
	return &http.Response{
		StatusCode: code, Request: request,
		Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(bytes.NewReader(body)),
	}, err
}

type watchBody struct {
	io.ReadCloser
	tap     tap
	request Request
	done    <-chan struct{}
	closed  sync.Once
}

func (b *watchBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.tap.faultFor(b.request).awaitLift(b.done)
	return n, err
}

func (b *watchBody) Close() error {
	b.closed.Do(func() { b.tap.countWatch(b.request.Path, -1) })
	return b.ReadCloser.Close()
}

// childIn returns the child that a request creates or applies, or nil.
func childIn(req *http.Request) *unstructured.Unstructured {
	isApply := req.Header.Get("Content-Type") == string(types.ApplyYAMLPatchType)
	isStrict := req.URL.Query().Get("fieldValidation") == metav1.FieldValidationStrict
	isCreation := req.Method == http.MethodPost && isStrict
	if !isApply && !isCreation || req.GetBody == nil {
		return nil
	}
	obj := &unstructured.Unstructured{}
	body, err := req.GetBody()
	if err != nil || json.NewDecoder(body).Decode(obj) != nil {
		return nil
	}
	return obj
}
