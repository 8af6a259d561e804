package engine

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"gomodules.xyz/jsonpatch/v2"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

func TestPitfall01DefaultsAndWebhooksAreNoDrift(t *testing.T) {
	f := prepare(t)
	f.mutateDeployments(
		jsonpatch.NewOperation("replace", "/spec/template/spec/containers/0/image", "mirror/web"),
		jsonpatch.NewOperation("add", "/spec/template/metadata/labels/injected", "yes"),
	)
	web := f.deployment("", "ports: [{containerPort: 80}]")
	f.bringUp(revisions(as(running, web)))
	f.Get(web)
	Must(t, Same("mirror/web", Field(web, "spec.template.spec.containers.0.image")))
	Must(t, Same("TCP", Field(web, "spec.template.spec.containers.0.ports.0.protocol")))
	f.operator.Quiet(f.widget)
	f.operator.QuietRestart(f.widget)
}

// mutateDeployments runs a mutating webhook for the test's namespace.
func (f *fixture) mutateDeployments(patches ...jsonpatch.Operation) {
	f.T.Helper()
	server := httptest.NewTLSServer(&admission.Webhook{Handler: admission.HandlerFunc(func(context.Context,
		admission.Request,
	) admission.Response {
		return admission.Patched("", patches...)
	})})
	f.T.Cleanup(server.Close)
	bundle := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	f.Create(Object(f.T,
		`{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: %[1]s},
			webhooks: [{
		name: test.phaseline.io, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: %[2]q,
			caBundle: %[3]s},
		namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}},
		rules: [{apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE, UPDATE]}]}]}`,
		f.namespace, server.URL, base64.StdEncoding.EncodeToString(bundle)))
	Eventually(f.T, func() error {
		trial := f.deployment("", "")
		Must(f.T, f.Client.Create(f.T.Context(), trial, client.DryRunAll))
		return Same("yes", Field(trial, "spec.template.metadata.labels.injected"))
	})
}

func TestPitfall02EditsThatNoCheapSignalShowsAreRepaired(t *testing.T) {
	f := prepare(t)
	settings, web := f.configMap("settings", "right"), f.deployment("", "")
	web.SetLabels(map[string]string{"team": "blue"})
	f.bringUp(revisions(as(running, settings, web)))

	// Neither edit touches the digest or a generation.
	f.Patch(settings, `{data: {key: wrong}}`)
	f.awaitField(settings, "data.key", "right")
	f.Patch(settings, `{data: null}`)
	f.awaitField(settings, "data.key", "right")
	f.Patch(web, `{metadata: {labels: {team: red}}}`)
	f.awaitField(web, "metadata.labels.team", "blue")

	// These two move the resource version, and are no drift.
	f.operator.Settle(f.widget)
	f.operator.Take()
	f.PatchStatus(web, `{status: {replicas: 1}}`)
	f.Patch(settings, `{metadata: {annotations: {note: mine}}}`)
	f.operator.Settle(f.widget)
	Must(t, Same(nil, f.written(Write)))
}

func TestPitfall03AConvergedWorkloadSendsNothing(t *testing.T) {
	f := prepare(t)
	f.operator.Limits.Resync = 50 * time.Millisecond
	f.bringUp(revisions(as(running,
		f.configMap("settings", "x"), f.account("web"), f.deployment("", ""), f.clusterRole(),
		f.object("v1", "Service", "web",
			"spec: {selector: {app: web}, ports: [{name: tcp, port: 53}, {name: udp, port: 53, protocol: UDP}]}"),
	)))
	f.operator.Take()
	f.awaitPasses(f.operator.Passes(f.widget) + 20)
	Must(t, Same(nil, f.operator.Take().Calls()))
	Must(t, Same(nil, f.Events(f.widget, corev1.EventTypeNormal)))
	f.operator.QuietRestart(f.widget)
}

func TestPitfall04ValuesMayChangeTheirForm(t *testing.T) {
	f := prepare(t)
	web := f.deployment("",
		`resources: {requests: {cpu: "0.5", memory: 1024Mi}}, ports: [{containerPort: 53}, {containerPort: 53,
			protocol: UDP}]`)
	spec, _ := web.Object["spec"].(map[string]any)
	spec["replicas"] = 2.0
	f.bringUp(revisions(as(running, web)))
	f.Get(web)
	Must(t, Same("map[cpu:500m memory:1Gi]", Field(web, "spec.template.spec.containers.0.resources.requests")))
	Must(t, Same("2", Field(web, "spec.replicas")))
	f.operator.QuietRestart(f.widget)
}

func TestPitfall05OnlyWhatAStructMeansIsSent(t *testing.T) {
	f := prepare(t)
	web := &appsv1.Deployment{}
	Must(t, object.Into(f.deployment("replicas: 0", ""), web))
	web.UID, web.ResourceVersion, web.Status.Replicas = "copied", "7", 9
	web.Spec.Template.Spec.Volumes = []corev1.Volume{{
		Name:         "tmp",
		VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}},
	}}
	policy := &networkingv1.NetworkPolicy{ObjectMeta: metav1.ObjectMeta{Name: "deny"}}
	f.bringUp(revisions(children{{Object: web.DeepCopy(), Ready: running.Ready}, {Object: policy}}))

	f.Get(web)
	Must(t, Expect(web.UID != "copied" && web.Status.Replicas == 0, "server-set fields were sent: %+v", web))
	Must(t, Expect(*web.Spec.Replicas == 0 &&
		web.Spec.Template.Spec.Volumes[0].EmptyDir != nil, "an empty value was lost: %+v", web.Spec))
	f.Get(f.object("networking.k8s.io/v1", "NetworkPolicy", "deny", ""))
	f.operator.QuietRestart(f.widget)
}

// password renders a Secret whose value is generated once, and counts how often it was.
func (f *fixture) password(generated *atomic.Int32) renderFunc {
	return func(ctx context.Context, req *request) (phaseline.Desired, error) {
		secret := &corev1.Secret{}
		err := req.Reader.Get(ctx, client.ObjectKey{Namespace: f.namespace, Name: "password"}, secret,
			phaseline.ConfirmAbsence)
		if client.IgnoreNotFound(err) != nil {
			return phaseline.Desired{}, err
		}
		if err != nil {
			generated.Add(1)
			secret.Data = map[string][]byte{"password": []byte(rand.Text())}
		}
		return phaseline.Desired{Children: children{{Object: &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{
				Name:   "password",
				Labels: map[string]string{"revision": fmt.Sprint(req.Object.Spec.Revision)},
			},
			Data: secret.Data,
		}}}}, nil
	}
}

func TestPitfall06GeneratedValuesAreReadBack(t *testing.T) {
	f := prepare(t)
	f.bringUp(f.password(new(atomic.Int32)))
	secret := f.object("v1", "Secret", "password", "")
	f.Get(secret)
	first := Field(secret, "data.password")

	f.operator.Quiet(f.widget)
	f.operator.Restart()
	f.revise(1)
	f.awaitField(secret, "metadata.labels.revision", "1")
	Must(t, Same(first, Field(secret, "data.password")))

	f.Patch(secret, `{stringData: {password: rotated}}`)
	f.operator.Settle(f.widget)
	f.awaitField(secret, "data.password", base64.StdEncoding.EncodeToString([]byte("rotated")))
	f.operator.Quiet(f.widget)
}

func TestPitfall06AnImpureRenderDoesNotLoop(t *testing.T) {
	f := prepare(t)
	f.bringUp(renderFunc(func(context.Context, *request) (phaseline.Desired, error) {
		return phaseline.Desired{Children: []phaseline.Child{{Object: f.configMap("clock", time.Now().String())}}}, nil
	}))
	clock := f.configMap("clock", "")
	for i := range 5 {
		passes := f.operator.Passes(f.widget)
		f.Patch(clock, `{metadata: {annotations: {wake: "%d"}}}`, i)
		f.awaitPasses(passes + 1)
	}
	Must(t, Same([]string{"configmaps/clock"}, f.written(Write)))
}
