package acl

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/miekg/dns"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/test/netpol"
)

var firstSeed = flag.Uint64("seed", 1, "the seed of the first random history")

const histories, stepsPerHistory = 6, 40

// Each step of a history changes one thing. Every version that the policy then has must lie between what the model
// grants before and after that step, and the last must be what it grants after.
func TestNeverFailsOpen(t *testing.T) {
	f := start(t, 300*time.Millisecond)
	var all sync.WaitGroup
	for seed := *firstSeed; seed < *firstSeed+histories; seed++ {
		// They mostly wait, so they all run at once, which t.Parallel would not allow on few cores.
		all.Go(func() {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { newHistory(f.inNewNamespace(t), seed).run() })
		})
	}
	// This one waits too, for a second between repairs.
	all.Go(func() {
		t.Run("somebody keeps opening a policy", func(t *testing.T) { f.inNewNamespace(t).keepOpeningAPolicy() })
	})
	all.Wait()
}

type history struct {
	*fixture
	*model
	random     *rand.Rand
	candidates []*destination

	web     *v1alpha1.ACL
	service *unstructured.Unstructured
	// versions has each version of the policy. version is the last one taken from there, and allowed what that allows.
	versions watch.Interface
	version  string
	allowed  grant
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func newHistory(f *fixture, seed uint64) *history {
	h := &history{fixture: f, model: &model{ns: f.ns}, random: rand.New(rand.NewPCG(seed, 0))}
	for i, kind := range []string{"ACLDNSEntry", "ACLDNSEntry", "TsuruAppAddress", "RpaasInstanceAddress"} {
		t := &target{kind: kind, name: fmt.Sprint(f.ns, "-", i)}
		t.choices = []string{
			fmt.Sprintf("198.18.%d.1", i), fmt.Sprintf("198.18.%d.2", i),
			fmt.Sprintf("2001:db8:%d::1", i+1),
		}
		h.targets = append(h.targets, t)
		h.move(t)
	}
	h.makePackets()
	h.candidates = h.destinations()
	h.service = f.create("Service", "served",
		`spec: {type: LoadBalancer, selector: {app: served}, ports: [{port: 443, targetPort: 8443}]}`)
	h.web = f.newACL("web", "")
	policy := f.awaitRules(h.web)

	watching, err := client.NewWithWatch(f.ControlPlane.Admin.Config, client.Options{Scheme: f.Scheme})
	Must(f.T, err)
	h.versions, err = watching.Watch(f.T.Context(), &networkingv1.NetworkPolicyList{},
		&client.ListOptions{Namespace: policy.Namespace, Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	Must(f.T, err)
	f.T.Cleanup(h.versions.Stop)
	return h
}

func (h *history) run() {
	before := h.advance()
	for step := range stepsPerHistory {
		lift := h.failSomeWrites()
		what, isOutage := h.step()
		h.T.Logf("step %d: %s", step, what)
		after := h.advance()
		h.awaitAddressObjects()
		lift()
		h.operator.Settle(h.web)

		least, most := before.Intersection(after), before.Union(after)
		if isOutage {
			least = before
		}
		h.followPolicy(least, most, after)
		before = after
	}
}

// failSomeWrites sometimes has the API server refuse a step's writes of the policy or of the ACL's status.
func (h *history) failSomeWrites() (lift func()) {
	path := pick(h.random, "/networkpolicies/acl-web", "/acls/web/status", "", "", "", "", "", "")
	if path == "" {
		return func() {}
	}
	h.T.Logf("refusing %s", path)
	return h.operator.Refuse(Write, "/namespaces/"+h.fixture.ns+path, http.StatusInternalServerError)
}

func (h *history) step() (what string, isOutage bool) {
	t := pick(h.random, h.targets...)
	unresolved := slices.DeleteFunc(slices.Clone(h.candidates), func(w *destination) bool {
		return w.target == nil || !w.target.isUnresolved()
	})
	switch roll := h.random.IntN(12); {
	case len(unresolved) > 0 && len(h.rules) > 0 && h.random.IntN(4) == 0:
		// Here an ID could inherit its former destination's rules, which the other steps seldom test.
		h.rules[h.random.IntN(len(h.rules))].destination = pick(h.random, unresolved...)
		return h.writeDestinations(), false
	case roll < 3 || len(h.rules) < 2:
		return h.edit(), false
	case roll < 5:
		h.move(t)
		return fmt.Sprint(t.name, " moves to ", t.addresses, " in ", t.pool), false
	case roll < 8:
		h.fail(t)
		return t.name + " is down", true
	case roll < 9:
		h.vanish(t)
		return t.name + " is gone", false
	case roll < 11 && t.known != nil:
		h.Delete(h.addressObject(t))
		t.known = nil
		return "the address object of " + t.name + " is deleted", t.health == down
	}
	return h.moveService(pick(h.random, t.choices[0], fixedIPs[0])), false
}

// edit adds, replaces or removes a destination. Two in three have a target, and IDs repeat.
func (h *history) edit() string {
	next := rule{pick(h.random, "", "a", "a", "b", "c"), pick(h.random, h.candidates...)}
	for wantsTarget := h.random.IntN(3) > 0; wantsTarget && next.target == nil; {
		next.destination = pick(h.random, h.candidates...)
	}
	switch at := h.random.IntN(6); {
	case at >= len(h.rules):
		h.rules = append(h.rules, next)
	case h.random.IntN(3) == 0:
		h.rules = slices.Delete(h.rules, at, at+1)
	case h.random.IntN(2) == 0:
		h.rules[at].destination = next.destination
	default:
		h.rules[at] = next
	}
	return h.writeDestinations()
}

func (h *history) writeDestinations() string {
	var items []string
	for _, r := range h.rules {
		items = append(items, fmt.Sprintf("{ruleID: %q, %s}", r.id, r.yaml))
	}
	h.Patch(h.web, `{spec: {destinations: [%s]}}`, strings.Join(items, ", "))
	return "the destinations are " + strings.Join(items, ", ")
}

func (t *target) path() string {
	if t.kind == "TsuruAppAddress" {
		return "/apps/" + t.name
	}
	return "/services/rpaas/instances/" + t.name
}

func (h *history) move(t *target) {
	t.health, t.addresses, t.pool = up, []string{pick(h.random, t.choices...)}, pick(h.random, pools...)
	switch t.kind {
	case "ACLDNSEntry":
		h.dns.Answer(t.name, t.addresses...)
	case "TsuruAppAddress":
		h.api.answer(t.path(), `{name: %s, pool: %s, routers: [{address: %q}]}`, t.name, t.pool, t.addresses[0])
	default:
		h.api.answer(t.path(), `{Pool: %s, CustomInfo: {Address: %q}}`, t.pool, t.addresses[0])
	}
}

func (h *history) fail(t *target) {
	t.health = down
	h.dns.Fail(t.name, pick(h.random, dns.RcodeServerFailure, dns.RcodeRefused))
	h.api.fail(t.path(), pick(h.random, 200, 204, 401, 404, 503), pick(h.random, "", "{}", "null", "not found\n"))
}

func (h *history) vanish(t *target) {
	t.health = gone
	h.dns.Fail(t.name, dns.RcodeNameError)
	body := "service instance not found\n"
	if t.kind == "TsuruAppAddress" {
		body = "App " + t.name + " not found.\n"
	}
	h.api.fail(t.path(), http.StatusNotFound, body)
}

func (h *history) moveService(address string) string {
	h.served = address
	h.PatchStatus(h.service, `{status: {loadBalancer: {ingress: [{ip: %s}]}}}`, address)
	return "the Service is at " + address
}

func (h *history) addressObject(t *target) *unstructured.Unstructured {
	if t.kind == "RpaasInstanceAddress" {
		return h.object(t.kind, "rpaas-"+t.name, "")
	}
	return h.object(t.kind, t.name, "")
}

// awaitAddressObjects waits until each has been looked up since the step.
func (h *history) awaitAddressObjects() {
	for _, t := range h.targets {
		if t.known == nil {
			continue
		}
		obj := h.addressObject(t)
		h.Await(obj, func() error {
			status, reason := Field(obj, "status"), Field(obj, "status.reason")
			seen := down
			switch {
			case Field(obj, "status.ready") == "true":
				seen = up
			case reason == "<nil>":
				seen = ""
			case strings.HasSuffix(reason, "no such host") || reason == "app not found" ||
				reason == "service instance not found":
				seen = gone
			}
			if err := Same(t.health, seen); err != nil {
				return err
			}
			return Mentions(status, append(t.known.addresses.UnsortedList(), t.known.pool)...)
		})
	}
}

// followPolicy checks each version of the policy, up to one that allows what is wanted.
func (h *history) followPolicy(least, most, wanted grant) {
	source := labels.Set{"tsuru.io/app-name": "web"}
	timeout := time.After(Patience)
	for !h.isCurrent(wanted) {
		select {
		case event := <-h.versions.ResultChan():
			policy, ok := event.Object.(*networkingv1.NetworkPolicy)
			Must(h.T, Expect(ok &&
				event.Type != watch.Deleted, "the watch of the policy sent %s: %v", event.Type, event.Object))
			h.allowed = h.where(func(p netpol.Packet) bool { return netpol.Allows(policy, source, p) })
			h.version = policy.ResourceVersion
			Must(h.T, Expect(most.IsSuperset(h.allowed), "it fails open: %q", sets.List(h.allowed.Difference(most))))
			Must(h.T, Expect(h.allowed.IsSuperset(least), "access was lost: %q",
				sets.List(least.Difference(h.allowed))))
		case <-timeout:
			h.T.Fatalf("the policy has not settled: %v", Same(sets.List(wanted), sets.List(h.allowed)))
		}
	}
}

func (h *history) isCurrent(wanted grant) bool {
	policy := policyOf(h.web)
	h.Get(policy)
	return policy.ResourceVersion == h.version && h.allowed.Equal(wanted)
}
