package cluster

import (
	"bufio"
	"io"
	"slices"

	fastjson "github.com/segmentio/encoding/json"
	"github.com/tidwall/gjson"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/phaseline/phaseline/internal/kube/jsontree"
)

func decodeEvent(data []byte, into *metav1.WatchEvent) error {
	var event struct {
		Type   string              `json:"type"`
		Object fastjson.RawMessage `json:"object"`
	}
	err := fastjson.Unmarshal(data, &event)
	into.Type, into.Object.Raw = event.Type, event.Object
	return err
}

// undecoded is the object of a watch event. Most events only repeat the reply to a write of ours, and stay like this.
type undecoded struct {
	metav1.TypeMeta
	key     types.NamespacedName
	version string
	data    []byte
}

func peek(data []byte) *undecoded {
	text := func(path string) string { return gjson.GetBytes(data, path).Str }
	key := types.NamespacedName{Namespace: text("metadata.namespace"), Name: text("metadata.name")}
	return &undecoded{key: key, version: text("metadata.resourceVersion"), data: data}
}

func (u *undecoded) DeepCopyObject() runtime.Object {
	copied := *u
	copied.data = slices.Clone(u.data)
	return &copied
}

func (u *undecoded) decode() (*unstructured.Unstructured, error) {
	content, err := jsontree.Decode(u.data)
	return &unstructured.Unstructured{Object: content}, err
}

// lineFramer splits a watch at its line ends. The usual one parses each event to find where it ends.
type lineFramer struct{ runtime.Framer }

func (lineFramer) NewFrameReader(body io.ReadCloser) io.ReadCloser {
	return &lineReader{Closer: body, lines: bufio.NewReader(body)}
}

type lineReader struct {
	io.Closer
	lines *bufio.Reader
	// rest is what has not fitted into the caller's buffer.
	rest []byte
}

// Read returns one line, in several parts with io.ErrShortBuffer if it has to.
func (r *lineReader) Read(buffer []byte) (n int, err error) {
	if len(r.rest) == 0 {
		r.rest, err = r.lines.ReadBytes('\n')
	}
	if err != nil {
		// A line without its end has broken off, and the watch with it.
		return 0, err
	}
	n = copy(buffer, r.rest)
	r.rest = r.rest[n:]
	if len(r.rest) > 0 {
		return n, io.ErrShortBuffer
	}
	r.rest = nil
	return n, nil
}
