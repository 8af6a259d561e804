package apply_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/engine/apply"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/object"
	fake "github.com/phaseline/phaseline/test/fakecluster"
)

const (
	configMap  = "v1 ConfigMap"
	deployment = "apps/v1 Deployment"
	service    = "v1 Service"

	conflict = "stalled Conflict"
	rejected = "stalled Rejected"

	referenceName = "metadata.ownerReferences.0.name"
)

func data(value string) map[string]string { return map[string]string{"data": value} }

func TestCreate(t *testing.T) {
	misfit := func(w *world) {
		w.Failures["create a"] = apierrors.NewBadRequest("no")
		w.Failures["apply a"] = apierrors.NewBadRequest("no")
	}
	run(t, []example{
		{
			reason: "a kind whose defaults are not known is applied",
			given:  func(w *world) { w.render("networking.k8s.io/v1 NetworkPolicy", "spec: {policyTypes: [Ingress]}") },

			requests: "apply a", action: apply.Created,
		},
		{
			reason: "so is a child with an empty value that a POST would not make ours",
			given:  func(w *world) { w.render(deployment, "spec: {paused: false}") },

			requests: "apply a", action: apply.Created,
		},
		{
			reason: "a new child costs one write and no read",
			given:  func(*world) {},

			requests: "create a", action: apply.Created, policy: "managed",
			fields: map[string]string{"data.key": "old", referenceName: "first"},
		},
		{
			reason: "a child that existed may only have lost its label, so it is read first",
			given:  func(w *world) { w.presence = apply.SeenBefore },

			requests: "get a, create a", action: apply.Created,
		},
		{
			reason: "a child that has gone during the pass is not brought back",
			given:  func(w *world) { w.presence = apply.SeenNow },

			requests: "get a", outcome: "superseded",
		},
		{
			reason: "a deleted child comes back once its owner is known to exist",
			given:  func(w *world) { w.synced().Remove("a") },

			requests: "get first, create a", action: apply.Created,
		},
		{
			reason: "a child that the garbage collector has deleted stays deleted",
			given: func(w *world) {
				w.synced().Remove("a")
				w.Remove("first")
			},
			requests: "get first", outcome: "superseded",
		},
		{
			reason: "a missing namespace is watched, and not tried again",
			given: func(w *world) {
				w.Failures["create a"] = apierrors.NewNotFound(schema.GroupResource{Resource: "namespaces"}, "shop")
				w.sync()
			},
			outcome: "waiting DependencyNotReady",
		},
		{
			reason: "a child that does not fit the schema stalls, with the apply's account of the fields",
			given:  misfit,

			requests: "create a, apply a", outcome: rejected,
		},
		{
			reason: "the same invalid child is not sent again",
			given: func(w *world) {
				misfit(w)
				w.sync()
			},
			outcome: rejected,
		},
		{
			reason: "a webhook may change its mind, so its refusal is retried",
			given: func(w *world) {
				w.Failures["create a"] = apierrors.NewBadRequest(`admission webhook "w" denied the request`)
				w.sync()
			},
			requests: "create a", outcome: "failed Failed",
		},
	})
}

func TestUpdateAndRepair(t *testing.T) {
	run(t, []example{
		{reason: "a child that is up to date costs nothing", given: func(w *world) { w.synced() }},
		{reason: "nor does it after a restart", given: func(w *world) { w.synced().restart() }},
		{
			reason: "a new value is set, and what others have added stays",
			given: func(w *world) {
				w.synced().Edit("user", "a", "data: {more: x}")
				w.change("data: {key: new}")
			},
			requests: "set a", action: apply.Updated, fields: data("map[key:new more:x]"),
		},
		{
			reason: "an edit shows after that too",
			given: func(w *world) {
				w.synced().change("data: {key: new}")
				w.synced().Edit("user", "a", "data: {key: edited}")
			},
			requests: "apply a", action: apply.Updated, fields: data("map[key:new]"),
		},
		{
			reason: "a render with a new field is applied",
			given:  func(w *world) { w.synced().change("data: {key: new, more: x}") },

			requests: "apply a", action: apply.Updated, fields: data("map[key:new more:x]"),
		},
		{
			reason: "what it drops goes, once the fields of the POST have been handed to the apply",
			given:  func(w *world) { w.synced().change("data: {other: new}") },

			requests: "patch a, apply a", action: apply.Updated, fields: data("map[other:new]"),
		},
		{
			reason: "they are handed over only once",
			given: func(w *world) {
				w.synced().change("data: {other: new}")
				w.synced().change("data: {third: new}")
			},
			requests: "apply a", action: apply.Updated, fields: data("map[third:new]"),
		},
		{
			reason: "a field of the POST also goes after an update that has kept it",
			given: func(w *world) {
				w.synced().change("data: {key: old, more: x}")
				w.synced().restart()
				w.change("data: {more: x}")
			},
			requests: "patch a, apply a", action: apply.Updated, fields: data("map[more:x]"),
		},
		{
			reason: "an edit is undone",
			given:  func(w *world) { w.synced().Edit("user", "a", "data: {key: edited}") },

			requests: "apply a", action: apply.Updated, fields: data("map[key:old]"),
		},
		{
			reason: "an addition stays",
			given:  func(w *world) { w.synced().Edit("user", "a", "data: {more: x}") },
			fields: data("map[key:old more:x]"),
		},
		{
			reason: "an addition to an exclusive subtree is taken over, so that the apply removes it",
			given: func(w *world) {
				w.choices = []string{"exclusive=data"}
				w.synced().Edit("user", "a", "data: {more: x}")
			},
			requests: "patch a, patch a, apply a", action: apply.Updated, fields: data("map[key:old]"),
		},
		{
			reason: "an addition that changes what runs is reported",
			given: func(w *world) {
				w.render(deployment, "spec: {template: {spec: {hostname: h}}}")
				w.synced().Edit("user", "a", "spec: {template: {spec: {hostPID: true}}}")
			},
			edits: []apply.Edit{{Field: "spec.template.spec.hostPID", Manager: "user", Added: true}},
		},
		{
			reason: "an edit is only reported if the workload asks for that",
			given: func(w *world) {
				w.leavesEdits = true
				w.synced().Edit("user", "a", "data: {key: edited}")
			},
			requests: "get a", fields: data("map[key:edited]"),
			edits: []apply.Edit{{Field: "data.key", Manager: "user"}},
		},
		{
			reason: "a create-only child is left as it is",
			given: func(w *world) {
				w.choices = []string{"write=create-only"}
				w.synced().change("data: {key: new}")
			},
			fields: data("map[key:old]"),
		},
		{
			reason: "a child that has lost its label gets it back",
			given: func(w *world) {
				w.synced().Edit("user", "a", "metadata: {labels: {"+child.Label+": null}}")
				w.presence = apply.SeenBefore
			},
			requests: "get a, apply a", action: apply.Updated,
		},
		{
			reason: "an owner reference comes back only if the owner is not being deleted",
			given: func(w *world) {
				w.synced().Edit("garbage-collector", "a", "metadata: {ownerReferences: null}")
				w.Edit("server", "first", `metadata: {deletionTimestamp: "2030-01-01T00:00:00Z"}`)
			},
			requests: "get first", outcome: "superseded", fields: map[string]string{referenceName: ""},
		},
		{
			reason: "a terminating child is awaited",
			given: func(w *world) {
				w.synced().Edit("server", "a", `metadata: {deletionTimestamp: "2030-01-01T00:00:00Z"}`)
			},
			outcome: "waiting Terminating",
		},
		{
			reason: "a write on an outdated copy conflicts, and is decided again",
			given: func(w *world) {
				w.synced().change("data: {key: new}")
				w.Freeze()
				w.Edit("user", "a", "metadata: {ownerReferences: [{kind: Gadget, name: g, uid: g, controller: true}]}")
			},
			requests: "set a, get a", outcome: conflict, fields: data("map[key:old]"),
		},
		{
			reason: "conflicts are retried only so often",
			given: func(w *world) {
				w.synced().change("data: {key: new}")
				w.Failures["set a"] = apierrors.NewConflict(schema.GroupResource{}, "a", errors.New("changed"))
			},
			requests: "set a, get a, set a, get a, set a", outcome: "superseded",
		},
		{
			reason: "a render that has read an older version of the child is not written",
			given: func(w *world) {
				w.synced().change("data: {key: new}")
				w.read = map[object.ID]string{w.want().Ref.ID: "1"}
			},
			outcome: "superseded",
		},
		{
			reason: "a render that differs for the same inputs would loop, so it waits for the resync",
			given:  func(w *world) { w.synced().content = "data: {key: random}" },
			fields: data("map[key:old]"),
		},
	})
}

func TestRepairsOfOneFieldSlowDown(t *testing.T) {
	w := newWorld(t).synced()
	var pauses []time.Duration
	for range 8 {
		w.Edit("user", "a", "data: {key: edited}")
		pause := outcome.Of(w.sync().Err).RequeueAfter
		pauses = append(pauses, pause)
		w.now = w.now.Add(pause)
		w.synced()
	}
	fake.Equal(t, "pauses", []time.Duration{0, 0, 0, 0, 0, time.Second, 2 * time.Second, 4 * time.Second}, pauses)

	w.now = w.now.Add(10 * time.Minute)
	for range 2 {
		w.Edit("user", "a", "data: {key: edited}")
		fake.Equal(t, "requests after a quiet time", []string{"apply a"}, w.synced().Requests)
	}
}

func TestAnObjectThatHasTheName(t *testing.T) {
	foreign := func(choices ...string) func(*world) {
		return func(w *world) {
			w.Create("user", w.parse("data: {key: theirs, more: x}"))
			w.choices = choices
		}
	}
	controlled := func(choices ...string) func(*world) {
		return func(w *world) {
			foreign(choices...)(w)
			w.Edit("user", "a", "metadata: {ownerReferences: [{kind: Gadget, name: g, uid: g, controller: true}]}")
		}
	}
	const found, written = "create a, get a", "create a, get a, apply a"
	run(t, []example{
		{
			reason: "somebody else's object is refused",
			given:  foreign(),

			requests: found, outcome: conflict, fields: data("map[key:theirs more:x]"),
		},
		{
			reason: "our labels on it prove nothing",
			given: func(w *world) {
				foreign()(w)
				labels := fmt.Sprintf("{%s: 'true', %s: managed}", child.Label, w.owner.Label)
				w.Edit("user", "a", "metadata: {labels: "+labels+"}")
			},
			outcome: conflict,
		},
		{
			reason: "adopt makes it a child",
			given:  foreign("if-exists=adopt"),

			requests: written, action: apply.Updated, policy: "managed",
			fields: map[string]string{"data": "map[key:old more:x]", referenceName: "first"},
		},
		{
			reason: "borrow writes it, but gives it no owner reference",
			given:  foreign("if-exists=borrow"),

			requests: written, action: apply.Updated, policy: "borrowed",
			fields: map[string]string{"data.key": "old", referenceName: ""},
		},
		{
			reason: "another controller's object cannot be adopted",
			given:  controlled("if-exists=adopt"),

			requests: found, outcome: conflict,
		},
		{
			reason: "it can be borrowed",
			given:  controlled("if-exists=borrow"),

			requests: written, action: apply.Updated, policy: "borrowed", fields: map[string]string{referenceName: "g"},
		},
		{
			reason: "the first workload to have a child keeps it",
			given: func(w *world) {
				w.choices = []string{"on-remove=keep"}
				w.synced().become(w.workload("second"))
			},
			outcome: conflict,
		},
		{
			reason: "the child of a deleted workload is left to the garbage collector",
			given: func(w *world) {
				w.synced().become(w.workload("second"))
				w.Remove("first")
			},
			outcome: "waiting Terminating",
		},
		{
			reason: "what a deleted workload has kept is not for another",
			given: func(w *world) {
				w.choices = []string{"on-remove=keep"}
				w.synced().become(w.workload("second"))
				w.Remove("first")
			},
			outcome: conflict,
		},
		{
			reason: "a second workload that wants the same shared child only adds its marks",
			given: func(w *world) {
				w.choices = []string{"shared=true"}
				w.synced().become(w.workload("second"))
			},
			requests: "patch a", action: apply.Updated, policy: "shared",
		},
		{
			reason: "one that wants it otherwise has a conflict",
			given: func(w *world) {
				w.choices = []string{"shared=true"}
				w.synced().become(w.workload("second"))
				w.change("data: {key: new}")
			},
			outcome: conflict,
		},
	})
}

func TestTheChildOfASource(t *testing.T) {
	forSource := func(w *world, namespace string) {
		source := fake.Parse(w.t, "{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: source}}", namespace)
		w.owner = w.owner.ForSource(w.Put(source), "source")
	}
	run(t, []example{
		{
			reason: "its owner reference claims no control",
			given:  func(w *world) { forSource(w, "shop") },

			requests: "create a", action: apply.Created,
			fields: map[string]string{referenceName: "source", "metadata.ownerReferences.0.controller": ""},
		},
		{
			reason: "across namespaces an annotation stands in for that",
			given:  func(w *world) { forSource(w, "far") },

			requests: "create a", action: apply.Created,
			fields: map[string]string{referenceName: "", "metadata.annotations.source": "far/source"},
		},
		{
			reason: "what an earlier operator made for the source is inherited, with its fields",
			given: func(w *world) {
				forSource(w, "far")
				w.Create("manager", w.parse("metadata: {annotations: {source: far/source}}, data: {stale: x}"))
				w.presence = apply.SeenBefore
			},
			requests: "get a, patch a, apply a", action: apply.Updated, policy: "adopted", fields: data("map[key:old]"),
		},
	})
}

func TestTakeover(t *testing.T) {
	const reference = "{apiVersion: test/v1, kind: Widget, name: first, uid: first, controller: true}"
	earlier := func(w *world) {
		w.Create("manager",
			w.parse("metadata: {finalizers: [f], ownerReferences: ["+reference+"]}, data: {key: old, stale: x}"))
		w.Edit("user", "a", "data: {more: x}")
		w.presence = apply.SeenBefore
	}
	run(t, []example{
		{
			reason: "an earlier operator's fields go when they are not rendered; finalizers and other people's stay",
			given:  earlier,

			requests: "get a, patch a, apply a", action: apply.Updated,
			fields: map[string]string{"data": "map[key:old more:x]", "metadata.finalizers": "[f]"},
		},
		{
			reason: "FormerManagers replaces the guess at that operator's name",
			given: func(w *world) {
				earlier(w)
				w.formerManagers = []string{"another"}
			},
			requests: "get a, apply a", action: apply.Updated, fields: data("map[key:old more:x stale:x]"),
		},
		{
			reason: "what a restore has put back without managedFields is left to nobody",
			given: func(w *world) {
				saved := w.synced().Get("a")
				w.Remove("a")
				saved = object.WithoutServerState(saved)
				saved.SetOwnerReferences(nil)
				saved.Object["data"] = map[string]any{"key": "old", "more": "x"}
				w.Create("velero", saved)
				w.owner.UID = "restored"
				w.restart()
			},
			requests: "patch a, apply a", action: apply.Updated,
			fields: map[string]string{
				"data": "map[key:old more:x]", "metadata.ownerReferences.0.uid": "restored",
				"metadata.managedFields.1": "",
			},
		},
	})
}

func TestCededFields(t *testing.T) {
	const replicas = "spec.replicas"
	autoscale := func(w *world) {
		w.Put(fake.Parse(w.t, `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler,
			metadata: {namespace: shop, name: hpa}, spec: {scaleTargetRef: {kind: Deployment, name: a}}}`))
	}
	scaled := func(w *world) {
		w.render(deployment, "spec: {replicas: 2}")
		w.synced().Edit("kube-controller-manager", "a", "spec: {replicas: 5}")
	}
	run(t, []example{
		{
			reason: "an edit of a ceded field stays",
			given: func(w *world) {
				w.render(configMap, "data: {key: old, ceded: old}", "ceded=data.ceded")
				w.synced().Edit("user", "a", "data: {ceded: theirs}")
			},
			fields: data("map[ceded:theirs key:old]"),
		},
		{
			reason: "an update carries the ceded fields that nobody has taken, for one read",
			given: func(w *world) {
				w.render(configMap, "data: {key: old, b: old, c: old}", "ceded=data.b,data.c")
				w.synced().change("data: {key: new, b: new, c: new}")
			},
			requests: "get a, set a", action: apply.Updated, fields: data("map[b:old c:old key:new]"),
		},
		{
			reason: "without an autoscaler, scaling is drift",
			given:  scaled,

			requests: "apply a", action: apply.Updated, fields: map[string]string{replicas: "2"},
		},
		{
			reason: "an autoscaler has the count",
			given: func(w *world) {
				scaled(w)
				autoscale(w)
			},
			fields: map[string]string{replicas: "5"},
		},
		{
			reason: "the rendered count comes back when the autoscaler goes",
			given: func(w *world) {
				scaled(w)
				autoscale(w)
				w.synced().Remove("hpa")
			},
			requests: "apply a", action: apply.Updated, fields: map[string]string{replicas: "2"},
		},
		{
			reason: "the render can still scale to zero, which an HPA cannot",
			given: func(w *world) {
				scaled(w)
				autoscale(w)
				w.change("spec: {replicas: 0}")
			},
			requests: "apply a", action: apply.Updated, fields: map[string]string{replicas: "0"},
		},
		{
			reason: "without the right to watch autoscalers, the field's manager decides",
			given: func(w *world) {
				scaled(w)
				w.Failures["list HorizontalPodAutoscaler"] = apierrors.NewForbidden(schema.GroupResource{}, "", nil)
			},
			fields: map[string]string{replicas: "5"},
		},
		{
			reason: "a count that the autoscaler has yet to take is released, so that the apply does not reset it",
			given: func(w *world) {
				w.render(deployment, "spec: {replicas: 2}")
				w.synced().change("spec: {paused: true}")
				autoscale(w)
			},
			requests: "patch a, patch a, apply a", action: apply.Updated, fields: map[string]string{replicas: "2"},
		},
	})
}

func TestDerivedFields(t *testing.T) {
	const pod = "spec.template.spec."
	// derived syncs a child, has the server fill in a field, and renders the child otherwise.
	derived := func(kind, before, filledIn, after string) func(*world) {
		return func(w *world) {
			// Dropping a label hands the fields of the POST to the apply.
			w.render(kind, "metadata: {labels: {dropped: x}}, "+before)
			w.synced().change(before)
			entries := w.synced().Get("a").GetManagedFields()
			w.Edit("server", "a", filledIn)
			obj := w.Get("a")
			obj.SetManagedFields(entries)
			w.Put(obj)
			w.change(after)
		}
	}
	inPod := func(spec string) string { return "spec: {template: {spec: {" + spec + "}}}" }
	update := func(reason string, given func(*world), path, want string) example {
		fields := map[string]string{path: want}
		return example{reason: reason, given: given, requests: "apply a", action: apply.Updated, fields: fields}
	}
	run(t, []example{
		update("a dropped serviceAccountName would come back from its alias",
			derived(deployment, inPod("serviceAccountName: old"), inPod("serviceAccount: old"), inPod("hostname: h")),
			pod+"serviceAccount", ""),
		update("a defaulted pull policy follows the tag",
			derived(deployment, inPod("containers: [{name: c, image: 'app:1'}]"),
				inPod("containers: [{name: c, image: 'app:1', imagePullPolicy: IfNotPresent}]"),
				inPod("containers: [{name: c, image: 'registry:5000/app'}]")),
			pod+"containers.0.imagePullPolicy", "Always"),
		update("a policy's first egress rule has to be enforced",
			derived("networking.k8s.io/v1 NetworkPolicy", "spec: {podSelector: {}}", "spec: {policyTypes: [Ingress]}",
				"spec: {podSelector: {}, egress: [{}]}"),
			"spec.policyTypes", "[Ingress Egress]"),
		update("a dropped ipFamilyPolicy would be taken from the old Service",
			derived(service, "spec: {ipFamilyPolicy: PreferDualStack}", "{}", "spec: {type: ClusterIP}"),
			"spec.ipFamilyPolicy", "SingleStack"),
	})
}

func TestARefusedUpdate(t *testing.T) {
	// immutable changes a field that the server accepts only in a new object.
	immutable := func(kind, path, before, after string, choices ...string) func(*world) {
		return func(w *world) {
			w.render(kind, before, choices...)
			w.synced().change(after)
			w.reject(path, func(obj, old *unstructured.Unstructured) bool {
				return old != nil && fake.Field(obj, path) != fake.Field(old, path)
			})
		}
	}
	immutableData := func(choices ...string) func(*world) {
		return immutable(configMap, "data.key", "data: {key: old}", "data: {key: new}", choices...)
	}
	const tried = "set a, apply a, patch a, try-change a, try-create a"
	run(t, []example{
		{
			reason: "an immutable field stalls",
			given:  immutableData(),

			requests: tried, outcome: rejected, fields: data("map[key:old]"),
		},
		{
			reason: "recreate deletes the child, after a dry run of the new one",
			given:  immutableData("recreate=true"),

			requests: tried + ", delete a", outcome: "waiting Terminating", fields: data(""), action: apply.Deleted,
		},
		{
			reason: "ceded fields, obstacles and immutable fields share one read",
			given:  immutableData("ceded=data.other"),

			requests: "get a, set a, apply a, patch a, try-change a, try-create a", outcome: rejected,
		},
		{
			reason: "a child is not deleted for a new one that is invalid",
			given: func(w *world) {
				immutableData("recreate=true")(w)
				w.Failures["try-create a"] = apierrors.NewBadRequest("no")
			},
			requests: tried, outcome: rejected, fields: data("map[key:old]"),
		},
		{
			reason: "data is never recreated",
			given: immutable("v1 PersistentVolumeClaim", "spec.volumeName",
				"spec: {volumeName: old}", "spec: {volumeName: new}", "recreate=true", "on-remove=delete"),
			requests: "apply a, try-change a, try-create a", outcome: rejected,
		},
		{
			reason: "the server would ignore that a Service is no longer headless, so that is not even sent",
			given: func(w *world) {
				w.render(service, "spec: {clusterIP: None}")
				w.synced().change("spec: {type: ClusterIP}")
			},
			requests: "try-create a", outcome: rejected,
		},
		{
			reason: "only the field that the render rules out is removed, with a warning",
			given: func(w *world) {
				w.synced().Edit("user", "a", "data: {harmless: x, obstacle: x}")
				w.change("data: {key: new}")
				w.reject("data", func(obj, _ *unstructured.Unstructured) bool {
					return fake.Field(obj, "data.key") == "new" && fake.Field(obj, "data.obstacle") != ""
				})
			},
			requests: "set a, apply a, patch a, " + strings.Repeat("try-change a, ", 4) + "patch a, apply a",
			action:   apply.Updated, fields: data("map[harmless:x key:new]"), warnings: 1,
		},
		{
			reason: "an outage is no reason to look for obstacles",
			given: func(w *world) {
				w.synced().change("data: {key: new}")
				w.Failures["set a"] = apierrors.NewServiceUnavailable("later")
			},
			requests: "set a", outcome: "failed Failed",
		},
	})
}

func TestCheckConflict(t *testing.T) {
	for _, c := range []struct {
		reason   string
		given    func(*world)
		requests []string
		refused  bool
	}{
		{"a free name costs no request", func(*world) {}, nil, false},
		{"our own child is no conflict", func(w *world) { w.synced() }, nil, false},
		{
			"somebody else's object is",
			func(w *world) { w.Create("user", w.parse("data: {}")) },
			[]string{"get a"},
			true,
		},
	} {
		w := newWorld(t)
		c.given(w)
		w.Requests = nil
		result := w.applier().CheckConflict(t.Context(), w.want())
		fake.Equal(t, c.reason, c.requests, w.Requests)
		fake.Equal(t, c.reason, []bool{c.refused, c.refused}, []bool{result.Refused, result.Err != nil})
	}
}

func TestAPatchThatIsUndoneSlowsDown(t *testing.T) {
	w := newWorld(t)
	w.Create("user", w.parse("data: {key: theirs}"))
	patch := func() apply.Result {
		after := w.Get("a")
		after.Object["data"] = map[string]any{"key": "ours"}
		return w.applier().Patch(t.Context(), []apply.Patch{{Before: w.Get("a"), After: after}})[0]
	}
	for range 5 {
		fake.Equal(t, "a patch that changes something", apply.Updated, patch().Action)
		fake.Equal(t, "one that does not", apply.Unchanged, patch().Action)
		w.Edit("user", "a", "data: {key: theirs}")
	}
	fake.Equal(t, "reason", outcome.ReasonContested, outcome.Of(patch().Err).Reason)
	fake.Equal(t, "requests", 5, len(w.Requests))
}
