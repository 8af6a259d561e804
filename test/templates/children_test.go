package templates

import (
	"net/http"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/standin"
)

const rbac = "rbac.authorization.k8s.io/v1"

func TestScenario01NamespacesAreStocked(t *testing.T) {
	f := start(t)
	template := f.template("stock", `
source: {apiVersion: v1, kind: Namespace, labelSelector: {matchLabels: {type: NS}}}
resources:
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: developer, namespace: "{{.metadata.name}}"},
  rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: developer, namespace: "{{.metadata.name}}"}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: developer}`)
	f.awaitReady(template, 0)
	store := f.namespace("NS-store", "type: NS")
	role := f.object(rbac, "Role", "NS-store/developer", "")
	binding := f.object(rbac, "RoleBinding", "NS-store/developer", "")
	f.awaitFields(role, "metadata.annotations.template-operator-owner-ref", "/NS-store", "metadata.ownerReferences",
		"<nil>")
	f.awaitFields(binding, "metadata.annotations.template-operator-owner-ref", "/NS-store")

	f.Delete(role)
	f.awaitFields(role, "rules.0.verbs", "[get]")
	f.awaitReady(template, 1)
	f.quiet(template)

	// A source that merely stops matching keeps its children, but not its access.
	f.Patch(store, `{metadata: {labels: {type: null}}}`)
	f.AwaitGone(binding)
	f.awaitReady(template, 0)
	f.quiet(template)
	f.Intact(role)
}

func TestScenario02AHomeMadeCRDGetsItsChildren(t *testing.T) {
	f := start(t)
	f.define("App", "Namespaced",
		`subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, `+
			`properties: {spec: {type: object, x-kubernetes-preserve-unknown-fields: true}}}}`)
	template := f.template("apps", fromApps+`
resources:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: "{{.metadata.name}}"}
  spec:
    replicas: '{{.spec.replicas | default "2"}}'
    selector: {matchLabels: {app: "{{.metadata.name}}"}}
    template: {metadata: {labels: {app: "{{.metadata.name}}"}}, spec: {containers: [{name: web, image: web}]}}
- {apiVersion: v1, kind: Service, metadata: {name: "{{.metadata.name}}"},
  spec: {ports: [{port: "80", targetPort: "{{.spec.port}}"}]}}
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: "{{.metadata.name}}", annotations: {acme: true}}
  spec: {rules: [{host: "{{.metadata.name}}.{{.spec.domain}}"}]}`)
	one := f.app("one", "{replicas: 2, domain: test, port: 8080}")
	f.app("two", "{domain: test, port: http}")

	for name, port := range map[string]string{"one": "8080", "two": "http"} {
		f.awaitFields(f.object("apps/v1", "Deployment", name, ""), "spec.replicas", "2")
		f.awaitFields(f.object("v1", "Service", name, ""), "spec.ports.0.targetPort", port)
		f.awaitFields(f.object("networking.k8s.io/v1", "Ingress", name, ""), "spec.rules.0.host", name+".test",
			"metadata.annotations.acme", "true")
	}
	f.await(template, "Progressing", "Template apps for App NS/one", "Deployment NS/one")
	service := f.object("v1", "Service", "one", "")
	f.Get(service)
	Must(t, Same([]metav1.OwnerReference{{
		APIVersion: one.GetAPIVersion(), Kind: "App", Name: "one",
		UID: one.GetUID(),
	}}, service.GetOwnerReferences()))
	Must(t, Same(nil, f.operator.Take().Matching(http.MethodPatch, "/apps/one/status")))

	f.Delete(one)
	f.AwaitGone(service, f.object("apps/v1", "Deployment", "one", ""),
		f.object("networking.k8s.io/v1", "Ingress", "one", ""))
	f.Intact(f.object("v1", "Service", "two", ""))
}

func TestScenario03ArithmeticAndMissingValues(t *testing.T) {
	f := start(t)
	f.define("Request", "Cluster", schemaless)
	template := f.template("requests", `
source: {apiVersion: NS.test/v1, kind: Request}
resources:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: quota, namespace: "{{.metadata.name}}"}
  spec: {hard: {cpu: "{{ math.Div .spec.memory 8 }}m", memory: "{{.spec.memory}}Gi",
    pods: "{{ math.Mul .spec.memory 6 }}"}}
- {apiVersion: v1, kind: Namespace,
  metadata: {name: "{{.metadata.name}}", annotations: {team: "{{.spec.team}}", service: "{{.spec.service}}"}}}`)
	f.create("NS.test/v1", "Request", "/NS-a", "spec: {team: blue-team, memory: 16}")
	f.awaitFields(f.object("v1", "ResourceQuota", "NS-a/quota", ""), "spec.hard", "map[cpu:2m memory:16Gi pods:96]")
	namespace := f.object("v1", "Namespace", "/NS-a", "")
	f.awaitFields(namespace, "metadata.annotations.team", "blue-team", "metadata.annotations.service", "<nil>",
		"metadata.ownerReferences", "<nil>")
	f.awaitReady(template, 1)

	f.Patch(template, `{spec: {resources: []}}`)
	f.AwaitGone(f.object("v1", "ResourceQuota", "NS-a/quota", ""))
	f.awaitReady(template, 1)
	f.Intact(namespace)
}

func TestScenario05ASiblingsTroubleStopsNoOtherChild(t *testing.T) {
	f := start(t)
	f.defineApps()
	f.define("Database", "Namespaced",
		`schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {
		instances: {type: integer}, parameters: {type: object, additionalProperties: {type: string}}}}}}}`)
	template := f.template("databases", fromApps+`
resources:
- {apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: retired}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: Rejected_Name}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: unfit}, immutable: "{{.spec.replicas}}"}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: reader}, data: {user: '{{ kget "secret/NS/sibling" "user" }}'}}
- {apiVersion: v1, kind: Secret, metadata: {name: sibling}, data: {user: admin}}
- apiVersion: NS.test/v1
  kind: Database
  metadata: {name: main}
  spec: {instances: "{{.spec.replicas}}",
    parameters: '{{ coll.Dict "log" false | coll.Merge .spec.parameters | data.ToJSON }}', storageClass: x}
- {apiVersion: v1, kind: Pod, metadata: {name: twice},
  spec: {containers: [{name: c, image: c, storageClass: x, env: [{name: A, value: 1}, {name: A, value: 2}]}]}}`)
	app := f.app("one", "{replicas: 2, parameters: {connections: 1000000}}")

	f.awaitFields(f.object("NS.test/v1", "Database", "main", ""), "spec",
		"map[instances:2 parameters:map[connections:1000000 log:false]]")
	f.awaitFields(f.object("v1", "Pod", "twice", ""), "spec.containers.0.env", "[map[name:A value:2]]")
	f.awaitFields(f.configMap("reader"), "data.user", "admin")
	f.await(template, "Rejected", "Rejected_Name",
		"spec.resources[2]: ConfigMap NS/unfit: immutable: the value is not of type boolean")
	Must(t, Mentions(strings.Join(template.Status.Warnings, "\n"),
		"spec.resources[5]: spec.storageClass is not in the schema", "spec.containers[0].env has two items"))
	Must(t, Mentions(f.AwaitEvents(app, corev1.EventTypeWarning, 1)[0], "Failed: ", "Rejected_Name"))
}

func TestScenario07DependenciesHoldBackOnlyTheFirstCreation(t *testing.T) {
	f := start(t)
	f.define("App", "Namespaced", withConditions)
	f.define("Sample", "Namespaced", withConditions)
	template := f.template("depend", fromApps+`
resources:
- {depends: [sample, skipped], apiVersion: v1, kind: ConfigMap, metadata: {name: late}, data: {type: "{{.spec.type}}"}}
- {id: sample, apiVersion: NS.test/v1, kind: Sample, metadata: {name: s},
  status: {conditions: [{type: '{{.spec.type | default "NotReady"}}', status: '{{.spec.status | default "False"}}'}]}}
- {id: skipped, when: false, apiVersion: v1, kind: ConfigMap, metadata: {name: never}}
- {apiVersion: v1, kind: Secret, metadata: {name: free}}`)
	app := f.app("one", "{}")
	late := f.configMap("late")
	f.awaitFields(app, "status.conditions", "[map[status:NotReady type:template-depend]]")
	f.await(template, "Progressing", "ConfigMap NS/late waits", "Sample NS/s")
	f.quiet(template)
	f.Intact(f.secret("free"))
	f.absent(late)

	f.Patch(app, `{spec: {type: Ready, status: "True"}}`)
	f.awaitFields(late, "data.type", "Ready")
	f.awaitFields(app, "status.conditions.0.status", "Ready")
	f.Patch(app, `{spec: {type: Failed}}`)
	f.awaitFields(late, "data.type", "Failed")
	f.awaitFields(app, "status.conditions.0.status", "NotReady")
}

func TestADatabaseIsReadyWhenItsWorkloadIs(t *testing.T) {
	f := start(t)
	f.defineApps()
	f.define("Kibana", "Namespaced", withStatus)
	template := f.template("search",
		fromApps+`resources: [{apiVersion: NS.test/v1, kind: Kibana, metadata: {name: k}}]`)
	f.app("one", "{}")
	f.await(template, "Progressing", "Deployment NS/k-kb does not exist")
	runner := f.create("apps/v1", "Deployment", "k-kb",
		`spec: {selector: {matchLabels: {a: b}}, `+
			`template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: c}]}}}`)
	f.await(template, "Progressing", "0 of 1 replicas are ready")
	standin.Play(t.Context(), f.Client, runner, standin.Ready)
	f.awaitReady(template, 1)
}

func TestAChangedRoleRecreatesABindingOnlyIfTheNewOneIsValid(t *testing.T) {
	f := start(t)
	f.defineApps()
	template := f.template("bindings", fromApps+`
resources: [{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: b},
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: "{{.spec.kind}}", name: view},
  subjects: [{kind: '{{.spec.subject | default "User"}}', name: somebody}]}]`)
	app := f.app("one", "{kind: ClusterRole}")
	binding := f.object(rbac, "RoleBinding", "b", "")
	f.Await(binding)
	f.Patch(app, `{spec: {kind: Role, subject: Nonsense}}`)
	f.await(template, "Rejected", "subjects[0].kind")
	f.Intact(binding)
	f.Patch(app, `{spec: {subject: null}}`)
	f.AwaitReplaced(binding)
}

func TestAnExpiredJobOfASourceDoesNotRunAgain(t *testing.T) {
	f := start(t)
	f.defineApps()
	template := f.template("jobs", fromApps+`
resources: [{apiVersion: batch/v1, kind: Job, metadata: {name: j},
  spec: {ttlSecondsAfterFinished: 0, template: {spec: {restartPolicy: Never, containers: [{name: c, image: c}]}}}}]`)
	f.app("one", "{}")
	job := f.object("batch/v1", "Job", "j", "")
	f.Await(job)
	f.PatchStatus(job,
		`{status: {startTime: "2020-01-01T00:00:00Z", completionTime: "2020-01-01T00:01:00Z", succeeded: 1,
		conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]}}`)
	f.awaitReady(template, 1)
	f.Run("delete", "job", "-n", f.ns, "j")
	f.quiet(template)
	f.absent(job)
}

func TestTheClockAndRandomValuesStartNoLoop(t *testing.T) {
	f := start(t)
	f.defineApps()
	const stamped = `stringData: {now: "{{ time.Now }}", ` +
		`password: '{{ kget "secret/NS/NAME" "password" | default (random.AlphaNum 16) }}'}`
	template := f.template("impure-NS", fromApps+`
resources:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: "c-{{ random.Alpha 5 | toLower }}"}}
- {apiVersion: v1, kind: Secret, metadata: {name: a}, `+strings.Replace(stamped, "NAME", "a", 1)+`}
- {apiVersion: v1, kind: Secret, metadata: {name: b}, `+strings.Replace(stamped, "NAME", "b", 1)+`}`)
	rejected := f.template("rejected-NS",
		fromApps+`resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: r, labels: {at: "{{ time.Now }}"}}}]`)
	f.awaitReady(template, 0)
	f.app("one", "{}")
	f.awaitReady(template, 1)
	f.await(rejected, "Rejected")
	writes := f.operator.Take().Writes()
	Must(t, Expect(len(writes) < 20 &&
		len(writes.Matching(Write, "/secrets/a")) == 1, "too many writes: %v", writes))

	// A password that only its child keeps, and that is deleted, is not made the same again.
	secret := f.secret("a")
	f.Get(secret)
	password := Field(secret, "data.password")
	f.Delete(secret)
	f.AwaitReplaced(secret)
	Must(t, Expect(Field(secret, "data.password") != password, "the password came back"))
}

func TestRepeatedItemsKeepTheirMeaningOrFailTheirChild(t *testing.T) {
	f := start(t)
	f.defineApps()
	template := f.template("repeated-NS", fromApps+`
resources:
- {apiVersion: v1, kind: Pod, metadata: {name: ports}, spec: {containers: [{name: c, image: c,
    ports: [{name: http, containerPort: 80}, {name: metrics, containerPort: 80, protocol: TCP}]}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: env}, spec: {containers: [{name: c, image: c,
    env: [{name: A, value: a}, {name: B, value: $(A)}, {name: A, value: $(A) b}]}]}}`)
	f.app("one", "{}")

	f.awaitFields(f.object("v1", "Pod", "env", ""), "spec.containers.0.env",
		"[map[name:B value:a] map[name:A value:a b]]")
	f.await(template, "RenderFailed",
		"Pod NS/ports: spec.containers[0].ports: items 0 and 1 have the same containerPort")
	f.absent(f.object("v1", "Pod", "ports", ""))
}
