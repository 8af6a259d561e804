package harness

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	authorizationv1 "k8s.io/api/authorization/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/engine/child"
)

// Rights finds what an operator's account lacks: what the API server has refused it, and what it would need for the
// children that it has applied. A test may never come to delete one.
type Rights struct {
	account client.Client

	mu sync.Mutex
	// needs has false for what has yet to be asked.
	needs map[authorizationv1.ResourceAttributes]bool
	// missing has the verbs that are lacking on each resource.
	missing map[schema.GroupResource]sets.Set[string]
	// escalation is the refusal of a role that grants more than the operator holds.
	escalation error
}

// NewRights returns the Rights of an account.
func NewRights(account *rest.Config) (*Rights, error) {
	c, err := client.New(account, client.Options{})
	return &Rights{
		account: c, needs: map[authorizationv1.ResourceAttributes]bool{},
		missing: map[schema.GroupResource]sets.Set[string]{},
	}, err
}

// VerbsFor returns those that an operator needs for a child, given as it is applied.
func VerbsFor(obj *unstructured.Unstructured) []string {
	verbs := []string{"get", "list", "watch", "create", "patch"}
	if slices.ContainsFunc(child.PoliciesOn(obj), child.Policy.Deletes) {
		return append(verbs, "delete")
	}
	return verbs
}

// MissingRight returns the error for verbs that the operator lacks, with the marker that would grant them.
func MissingRight(resource schema.GroupResource, verbs ...string) error {
	const format = "the operator has no right to %s %s. Put this beside the kind's code, and run make generate:\n" +
		"\t// +kubebuilder:rbac:groups=%q,resources=%s,verbs=%s"
	return fmt.Errorf(format, strings.Join(verbs, ", "), resource, resource.Group, resource.Resource,
		strings.Join(verbs, ";"))
}

func (r *Rights) observe(next http.RoundTripper) http.RoundTripper {
	return RoundTripper(func(req *http.Request) (*http.Response, error) {
		// Under another account, a refusal may be just what the kind is for.
		if req.Header.Get("Impersonate-User") != "" {
			return next.RoundTrip(req)
		}
		r.noteApplied(req)
		reply, err := next.RoundTrip(req)
		if err != nil || reply.StatusCode != http.StatusForbidden {
			return reply, err
		}
		body, err := io.ReadAll(reply.Body)
		err = errors.Join(err, reply.Body.Close())
		reply.Body = io.NopCloser(bytes.NewReader(body))
		r.noteRefusal(req, body)
		return reply, err
	})
}

func (r *Rights) noteApplied(req *http.Request) {
	if obj := childIn(req); obj != nil {
		r.need(req, VerbsFor(obj)...)
	}
}

// noteRefusal does not take a refusal for proof: quotas refuse with the same status, as does an API server that has
// just started.
func (r *Rights) noteRefusal(req *http.Request, body []byte) {
	// The election gets by without seeing the leases of other namespaces.
	if info := InfoOf(req); info.Resource != "leases" || info.Verb != "list" && info.Verb != "watch" {
		r.need(req, info.Verb)
	}
	var refusal metav1.Status
	if json.Unmarshal(body, &refusal) == nil && strings.Contains(refusal.Message, "permissions not currently held") {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.escalation = fmt.Errorf("the operator has no right to grant what it lacks: %s", refusal.Message)
	}
}

func (r *Rights) need(req *http.Request, verbs ...string) {
	info := InfoOf(req)
	if !info.IsResourceRequest {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, verb := range verbs {
		needed := authorizationv1.ResourceAttributes{
			Group: info.APIGroup, Resource: info.Resource, Subresource: info.Subresource,
			Namespace: info.Namespace, Verb: verb,
		}
		if _, isKnown := r.needs[needed]; !isKnown {
			r.needs[needed] = false
		}
	}
}

// Check returns what the account has turned out to lack. It is nil for nil Rights.
func (r *Rights) Check(ctx context.Context) error {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for needed, wasAsked := range r.needs {
		// A question that fails, as in an outage, is asked again the next time.
		r.needs[needed] = wasAsked || r.ask(ctx, needed) == nil
	}
	errs := []error{r.escalation}
	for resource, verbs := range r.missing {
		errs = append(errs, MissingRight(resource, sets.List(verbs)...))
	}
	return errors.Join(errs...)
}

func (r *Rights) ask(ctx context.Context, needed authorizationv1.ResourceAttributes) error {
	alternatives := []authorizationv1.ResourceAttributes{needed}
	if needed.Resource == "events" && needed.Group == "" {
		// In somebody's own manager, the engine writes those of the newer group.
		alternatives = append(alternatives, needed)
		alternatives[1].Group = eventsv1.GroupName
	}
	for _, asked := range alternatives {
		review := &authorizationv1.SelfSubjectAccessReview{}
		review.Spec.ResourceAttributes = &asked
		if err := r.account.Create(ctx, review); err != nil || review.Status.Allowed {
			return err
		}
	}
	verbs := sets.New(needed.Verb)
	// The cache needs all three.
	if reads := sets.New("get", "list", "watch"); reads.Has(needed.Verb) {
		verbs = reads
	}
	resource := schema.GroupResource{Group: needed.Group, Resource: path.Join(needed.Resource, needed.Subresource)}
	r.missing[resource] = r.missing[resource].Union(verbs)
	return nil
}
