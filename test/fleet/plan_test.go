package fleet

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/cli"
	planning "github.com/phaseline/phaseline/internal/cli/plan"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/manifest"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/test/rollouts"
)

// snapshot returns every object of the test's namespace that a plan could be about.
func (f *fixture) snapshot() map[object.ID]*unstructured.Unstructured {
	f.T.Helper()
	listed := f.Run("get", "-n", f.ns, "-o", "json",
		"rpaasinstances,rpaasplans,nginxes,deployments,services,configmaps,secrets,pdb,events.events.k8s.io")
	documents, err := manifest.Read([]string{manifest.Stdin}, strings.NewReader(listed))
	Must(f.T, err)
	objects := map[object.ID]*unstructured.Unstructured{}
	for _, d := range documents {
		objects[object.RefTo(d.Object).ID] = d.Object
	}
	return objects
}

// plan runs the command, checks its exit status, and returns the plan with one line for each change.
func (f *fixture) plan(status int, documents ...string) (p planning.Plan, outline []string) {
	f.T.Helper()
	args := []string{"plan", "-o", "json"}
	if len(documents) > 0 {
		args = append(args, "-f", f.file(documents...))
	}
	result := f.phaseline(args...)
	Must(f.T, Expect(result.Status == status, "want the exit status %d, got %+v", status, result))
	Must(f.T, json.Unmarshal([]byte(result.Stdout), &p))
	for _, c := range p.Changes {
		name, _, _ := strings.Cut(c.Object.Name, "-config-")
		outline = append(outline, strings.TrimSpace(fmt.Sprint(c.Action, " ", c.Object.Kind, " ", name)))
	}
	slices.Sort(outline)
	return p, outline
}

// matches is nil if live is as planned. A new object may have more, which the server has allocated.
func matches(path string, planned, live any, exactly bool) error {
	if text, _ := planned.(string); text == planning.UnknownValue || strings.Contains(text, "***") {
		return Expect(live != nil, "%s is missing", path)
	}
	var errs []error
	switch planned := planned.(type) {
	case map[string]any:
		fields, _ := live.(map[string]any)
		for name := range planned {
			errs = append(errs, matches(path+"."+name, planned[name], fields[name], exactly && name != "metadata"))
		}
		if exactly && strings.Contains(path, ".") {
			errs = append(errs, Same(slices.Sorted(maps.Keys(planned)), slices.Sorted(maps.Keys(fields))))
		}
	case []any:
		items, _ := live.([]any)
		errs = append(errs, Same(len(planned), len(items)))
		for i := range min(len(planned), len(items)) {
			errs = append(errs, matches(fmt.Sprint(path, ".", i), planned[i], items[i], exactly))
		}
	default:
		return Expect(planned == live, "%s is %v, not %v", path, live, planned)
	}
	return outcome.Join(errs...)
}

// comeTrue does what a plan was made for, and ends the test unless just the planned happens to the children.
func (f *fixture) comeTrue(p planning.Plan, do func()) {
	f.T.Helper()
	before := f.snapshot()
	do()
	Eventually(f.T, func() error {
		after, errs := f.snapshot(), []error{}
		for _, c := range p.Changes {
			switch live := after[object.ID(c.Object)]; {
			case c.Action == planning.Prune || live == nil:
				errs = append(errs,
					Expect((live == nil) == (c.Action == planning.Prune), "%s %s has not happened", c.Action, c.Object))
			case c.After != nil:
				errs = append(errs,
					matches(c.Object.String(), c.After.Object, live.Object, c.Action == planning.Update))
			default:
				errs = append(errs, Expect(child.IsLabelled(live), "%s is not adopted", c.Object))
			}
		}
		return outcome.Join(errs...)
	})

	after := f.snapshot()
	for _, obj := range after {
		if obj.GetKind() == "RpaasInstance" || obj.GetKind() == "Nginx" {
			f.operator.Settle(obj.DeepCopy())
		}
	}
	after, all := f.snapshot(), maps.Clone(before)
	maps.Copy(all, after)
	for id, obj := range all {
		isPrepared := slices.ContainsFunc(p.Changes, func(c planning.Change) bool { return object.ID(c.Object) == id })
		isSame := before[id] != nil && after[id] != nil && child.DigestOf(before[id]) == child.DigestOf(after[id])
		Must(f.T, Expect(!child.IsLabelled(obj) || isPrepared || isSame, "%s has changed, which was not planned", id))
	}
}

func (f *fixture) planAndApply(want []string, documents ...string) planning.Plan {
	f.T.Helper()
	p, outline := f.plan(1, documents...)
	Must(f.T, Same(want, outline))
	f.comeTrue(p, func() { f.apply(documents...) })
	return p
}

func TestAPlanEditShowsEveryInstanceDownToItsPodsAndComesTrue(t *testing.T) {
	f := start(t)
	f.planAndApply([]string{
		"create ConfigMap a", "create Deployment a", "create Nginx a",
		"create PodDisruptionBudget a", "create Service a-service",
	},
		instance("a", "enablePodDisruptionBudget: true"), plan("nginx:1"))
	f.apply(instance("b", ""), document("RpaasPlan", "other", "spec: {image: 'nginx:1'}"),
		document("RpaasInstance", "c", "spec: {planName: other}"),
		document("Pod", "a-1, labels: {nginx.tsuru.io/app: nginx, nginx.tsuru.io/resource-name: a}",
			"spec: {containers: [{name: c, image: i}]}"))
	for _, name := range []string{"a", "b", "c"} {
		f.rollOut(name)
	}
	f.plan(0)
	f.plan(0, plan("nginx:1"))

	text := f.phaseline("plan", "-f", f.file(plan("nginx:2")))
	Must(t, Mentions(text.Stdout, f.expand("~ change Deployment NS/a, which restarts the pods a-1\n"),
		"-        image: nginx:1\n", "+        image: nginx:2\n",
		"Plan: 0 to create, 4 to change, 0 to prune"))
	Must(t, Expect(!strings.Contains(text.Stdout, "\x1b") &&
		!strings.Contains(text.Stderr, "warning"), "want plain text and no warning, got %+v", text))
	// The second instance has its turn only once the first is ready again.
	(&rollouts.Fleet{Admin: f.Admin, Namespace: f.ns}).Play()
	p := f.planAndApply([]string{"change Deployment a", "change Deployment b", "change Nginx a", "change Nginx b"},
		plan("nginx:2"))
	Must(t, Same(2, p.Summary.Restart))

	p = f.planAndApply([]string{"change Deployment a", "change Nginx a", "prune PodDisruptionBudget a"},
		instance("a", "replicas: 3"))
	Must(t, Same(0, p.Summary.Restart))
}

func TestATemplatePlanMasksSecretsAndKnowsNoGeneratedValue(t *testing.T) {
	f := start(t)
	const (
		address = `{apiVersion: v1, kind: ConfigMap, metadata: {name: '{{ .metadata.name }}-address'},
  data: {url: 'db://{{ kget "secret/NS/db" "password" }}@{{ .data.host }}'}}`
		token = `{apiVersion: v1, kind: Secret, metadata: {name: '{{ .metadata.name }}-token'},
  stringData: {fixed: open-sesame,
    drawn: '{{ kget (print "secret/NS/" .metadata.name "-token") "drawn" | default (random.AlphaNum 24) }}'}}`
		frozen = `{apiVersion: v1, kind: ConfigMap, metadata: {name: '{{ .metadata.name }}-frozen'},
  immutable: true, data: {host: '{{ .data.host }}'}}`
	)
	password := func(value string) string { return document("Secret", "db", "stringData: {password: "+value+"}") }
	f.apply(source("s", "host: one"), password("first-password"))
	p := f.planAndApply([]string{"create ConfigMap s-address", "create Secret s-token"}, template(address, token))
	Must(t, Same("db://***@one map[drawn:(unknown until applied) fixed:***]",
		Field(p.Changes[0].After, "data.url")+" "+Field(p.Changes[1].After, "data")))

	p = f.planAndApply([]string{"change ConfigMap s-address"}, password("second-password"))
	Must(t, Mentions(p.Changes[0].Diff, "-  url: db://***@one (before)\n+  url: db://***@one (after)\n"))
	f.planAndApply([]string{"change ConfigMap s-address", "create ConfigMap t-address", "create Secret t-token"},
		source("s", "host: two"), source("t", "host: three"))
	p = f.planAndApply([]string{
		"create ConfigMap s-frozen", "create ConfigMap t-frozen", "prune Secret s-token",
		"prune Secret t-token",
	}, template(address, frozen))
	Must(t, Mentions(p.Changes[2].Diff, "-  drawn: '***'\n-  fixed: '***'\n"))

	// The server's own refusal shows, as an error.
	p, _ = f.plan(2, source("s", "host: four"))
	Must(t, Mentions(p.Errors[0].Message, "s-frozen", "immutable"))
}

func TestAPlanShowsTheRepairOfASwappedUnion(t *testing.T) {
	f := start(t)
	f.apply(plan("nginx:1"), instance("a", ""))
	f.rollOut("a")
	f.operator.Stop()
	f.Patch(f.named("Deployment", "a"),
		"[{op: replace, path: /spec/template/spec/containers/0/readinessProbe, value: {tcpSocket: {port: 1}}}]")

	p, outline := f.plan(1)
	Must(t, Same([]string{"change Deployment a"}, outline))
	Must(t, Mentions(p.Changes[0].Diff, "-          tcpSocket:\n"))
	f.comeTrue(p, f.operator.Start)
}

func TestAPlanWritesNothingAndCallsNobody(t *testing.T) {
	f := prepare(t)
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { calls.Add(1) }))
	defer server.Close()
	f.apply(plan("nginx:1"), instance("a", ""))
	before := f.snapshot()

	result := f.phaseline("plan", "--templates-allowed-hosts", "127.0.0.1", "-f",
		f.file(document("REST", "NS", "spec: {update: {method: POST, url: '"+server.URL+"'}}")))
	Must(t, Same(1, result.Status))
	const unknown = "? REST NS is unknown until applied: it depends on a call to an outside service\n"
	Must(t, Same(f.expand(unknown+"\nNo known changes.\n"), result.Stdout))
	_, outline := f.plan(1, document("NamespacePool", "NS",
		"spec: {size: 2, resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: m}}]}"))
	Must(t, Same([]string{"create ConfigMap m", "create ConfigMap m", "create Namespace", "create Namespace"}, outline))
	f.plan(1)
	Must(t, Same(0, calls.Load()))
	Must(t, Same(before, f.snapshot()))
	Must(t, Same("", f.Run("get", "rests,nspool", "-o", "name")+f.Run("get", "namespaces", "-l", "pool", "-o", "name")))
}

func TestAPlanNeedsOnlyTheRightToRead(t *testing.T) {
	f := prepare(t)
	f.apply(plan("nginx:1"), instance("a", ""))
	var err error
	f.user, err = f.AddUser(f.ns)
	Must(t, err)
	result := f.phaseline("plan")
	Must(t, Same(2, result.Status))
	Must(t, Mentions(result.Stderr, "forbidden"))

	f.Run("create", "clusterrole", f.ns, "--verb=get,list", "--resource=*.*")
	f.Run("create", "clusterrolebinding", f.ns, "--clusterrole", f.ns, "--user", f.ns)
	Eventually(t, func() error { return Same(1, f.phaseline("plan").Status) })
	p, outline := f.plan(1)
	Must(t, Same([]string{"create ConfigMap a", "create Deployment a", "create Nginx a", "create Service a-service"},
		outline))
	Must(t, Mentions(strings.Join(p.Warnings, "\n"), "changes to deployments.apps lack the API server's defaults"))
}

func TestBadInputIsAnErrorThatNamesItsPlace(t *testing.T) {
	f := prepare(t)
	for want, args := range map[string][]string{
		"objects.yaml:1: RpaasInstance NS/a: spec.replicas": {"-f", f.file(instance("a", "replicas: many"))},
		`namespaces "nowhere" not found`: {
			"-f",
			f.file(strings.Replace(plan("i"), "NS", "nowhere", 1)),
		},
		"does not serve kind Gadget": {
			"-f",
			f.file("{apiVersion: example.com/v1, kind: Gadget, metadata: {name: g}}"),
		},
		"RpaasInstance NS/a: ": {
			"-f",
			f.file(plan("i"), instance("a", "blocks: {server: {value: '{{ nonsense }}'}}")),
		},
		"the input holds no object": {"-f", f.file("# nothing")},
		"unknown flag":              {"--nonsense"},
	} {
		result := f.phaseline(append([]string{"plan"}, args...)...)
		Must(t, Expect(result.Status == 2, "want an error that mentions %q, got %+v", want, result))
		Must(t, Mentions(result.Stderr, f.expand(want)))
	}
}

func TestAPlanSeesKindsAndNamespacesThatOnlyTheFilesBring(t *testing.T) {
	f := prepare(t)
	_, outline := f.plan(1,
		`{apiVersion: example.com/v1, kind: Shop, metadata: {namespace: NS-new, name: s}}`,
		document("Template", "NS",
			"spec: {source: {apiVersion: example.com/v1, kind: Shop}, "+
				"resources: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: till}}]}"),
		`{apiVersion: v1, kind: Namespace, metadata: {name: NS-new}}`,
		`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: shops.example.com},
  spec: {group: example.com, scope: Namespaced,
  names: {kind: Shop, plural: shops},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`)
	Must(t, Same([]string{"create ServiceAccount till"}, outline))
}

func TestAPlanBeforeATakeoverSaysWhichPodsWouldRestart(t *testing.T) {
	f := prepare(t)
	for name, image := range map[string]string{"same": "nginx:1", "other": "nginx:0"} {
		owner := f.object("Nginx", name, "spec: {image: 'nginx:1'}")
		f.Create(owner)
		former := f.expand(document("Nginx", name, "spec: {image: '"+image+"'}"))
		for _, obj := range Execute(cli.Root("phaseline", shardable()), former, "render", "-f", "-").Objects(t) {
			child.StripMarks(obj)
			obj.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(owner, owner.GroupVersionKind())})
			f.As("manager").Create(obj)
		}
	}
	p, outline := f.plan(1)
	Must(t, Same([]string{
		"adopt Deployment same", "adopt Service other-service", "adopt Service same-service",
		"change Deployment other",
	}, outline))
	Must(t, Same(1, p.Summary.Restart))
	f.comeTrue(p, f.operator.Start)
	f.plan(0)
}
