package platform

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/phaseline/phaseline/apis/deploy/v1alpha1"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/test/capability"
)

func TestScenario01OperatorsWaitInSilenceAndTurnReady(t *testing.T) {
	f := prepare(t)
	// A pass every second makes the minute of silence harder to keep, and gives it an end to wait for.
	f.operator.Limits.Resync = time.Second
	f.operator.Start()
	f.Create(f.operators)
	f.awaitPhase(f.operators, "Check-Ready", "Pending", "certificates-operator-controller-manager",
		"identity-operator-controller-manager")
	Must(t, Same([]string{
		"Dependency Complete", "Create-Resources Complete", "Check-Ready Pending",
		"Complete Pending",
	}, phasesOf(f.operators)))
	Must(t, Same(status.InProgressStatus, f.kstatus(f.operators)))
	for _, child := range f.countChildren(f.operators, 21) {
		owners := []metav1.OwnerReference{*metav1.NewControllerRef(f.operators, f.operators.GetWorkloadGVK())}
		if isCRD(child) {
			owners = nil
		}
		Must(t, Same(owners, child.GetOwnerReferences()))
	}

	f.operator.Settle(f.operators)
	before := len(f.operator.Peek().Calls())
	f.awaitPasses(f.operators, 60)
	Must(t, Same(nil, f.operator.Peek().Calls()[before:]))

	f.setAvailable(deployment(home, "certificates"), true)
	f.Await(f.operators, func() error {
		return Expect(!strings.Contains(f.operators.Status.Conditions[2].Message, "certificates"),
			"it still names the ready Deployment")
	})
	f.setAvailable(deployment(home, "identity"), true)
	f.AwaitWithin(promptly, f.operators, isReady(f.operators, true), listsChildren(f.operators, 21))
	f.spend("bringing up PlatformOperators", 30, f.operators)

	Must(t, Same([]string{
		"Dependency Complete", "Create-Resources Complete", "Check-Ready Complete",
		"Complete Complete",
	}, phasesOf(f.operators)))
	Must(t, Same([]string{v1alpha1.Finalizer}, f.operators.Finalizers))
	Must(t, Expect(f.operators.Status.DependenciesSatisfied &&
		f.operators.Status.ObservedGeneration == 1, "status: %+v", f.operators.Status))
	for _, condition := range f.operators.Status.Conditions {
		_, err := time.Parse(time.RFC3339, condition.LastModified)
		Must(t, err)
		Must(t, Same("Successfully Completed Phase", condition.Message))
	}
	for i, child := range f.rendered(f.operators) {
		resource := f.operators.Status.Resources[i]
		Must(t, Same(object.RefTo(child).String(), listed(f.operators)[i]))
		Must(t, Expect(resource.Created && resource.Message == "resource creation successful", "entry: %+v", resource))
	}
	Must(t, Same(status.CurrentStatus, f.kstatus(f.operators)))
	f.Run("wait", "--for=condition=Ready", "--timeout=10s", "platformoperators/"+f.operators.Name)
	Must(t, Mentions(f.Run("get", "platformoperators"), "READY", "True", "AGE"))
}

func (f *fixture) kstatus(w *v1alpha1.PlatformOperators) status.Status {
	f.T.Helper()
	obj, err := object.ToUnstructured(w, f.Scheme)
	Must(f.T, err)
	result, err := status.Compute(obj)
	Must(f.T, err)
	return result.Status
}

func TestScenario02OperatorsWaitForTheirNamespace(t *testing.T) {
	f := start(t)
	f.operators.Spec.Namespace = "late"
	f.Create(f.operators)
	f.awaitPhase(f.operators, "Dependency", "Pending", "Namespace late does not exist")
	f.operator.Settle(f.operators)
	f.countChildren(f.operators, 0)
	Must(t, Expect(!f.operators.Status.DependenciesSatisfied, "dependenciesSatisfied is true"))

	late := Namespace("late")
	f.Create(late)
	f.awaitPhase(f.operators, "Check-Ready", "Pending")
	f.countChildren(f.operators, 21)
	f.rollOut("late")
	f.awaitReady(f.operators)
	f.spend("bringing up PlatformOperators before its namespace", 30, f.operators)

	version := late.ResourceVersion
	f.Get(late)
	Must(t, Same(version, late.ResourceVersion))
}

func TestScenario03ConfigWaitsForCRDsAndCapabilities(t *testing.T) {
	f := start(t)
	f.Create(f.config)
	f.awaitPhase(f.config, "Dependency", "Pending", "certmanagers.certificates.platform.tbd.io",
		"trustmanagers.certificates.platform.tbd.io", "awspodidentitywebhooks.identity.platform.tbd.io")
	f.operator.Settle(f.config)
	before := len(f.operator.Peek().Writes())
	f.operator.Settle(f.config)
	Must(t, Same(nil, f.operator.Peek().Writes()[before:]))
	f.countChildren(f.config, 0)

	// The CRDs come from a second operator, so that each write of the first counts towards PlatformConfig.
	other := f.NewOperator(onlyOperators(), f.operator.User)
	f.operator.Stop()
	f.operator.Modules = onlyConfig()
	f.operator.Start()
	other.Start()
	f.Create(f.operators)
	f.awaitPhase(f.config, "Check-Ready", "Pending")
	f.countChildren(f.config, 5)

	for _, kind := range capability.Kinds {
		message := f.awaitPhase(f.config, "Check-Ready", "Pending", kind.Kind+" config")
		Must(t, isReady(f.config, false)())
		f.report(kind, true)
		f.Await(f.config, func() error { return Expect(f.config.Status.Conditions[2].Message != message, "no news") })
	}
	f.awaitReady(f.config)
	f.spend("bringing up PlatformConfig before its CRDs", 13, f.config)
}

func TestConfigCostsLittleOnceItsCRDsAreThere(t *testing.T) {
	f := start(t)
	f.bringUpOperators()
	f.spend("bringing up PlatformOperators", 30, f.operators)
	f.bringUpConfig()
	f.spend("bringing up PlatformConfig", 13, f.config)
	f.operator.Quiet(f.operators, f.config)
}

func TestScenario04DefaultsApplyAndFalseStaysFalse(t *testing.T) {
	f := start(t)
	f.bringUpOperators()
	f.checkDefaults()
}

func (f *fixture) checkDefaults() {
	f.T.Helper()
	for _, spec := range []string{
		"", "spec: null",
		`spec: {platform: {identity: {namespace: "", deploymentSize: ""}}}`,
	} {
		bare := &v1alpha1.PlatformConfig{ObjectMeta: metav1.ObjectMeta{Name: "bare"}}
		// Created once, the namespaces are only borrowed from here on, and need not be waited for.
		for _, name := range []string{v1alpha1.DefaultCertificatesNamespace, v1alpha1.DefaultIdentityNamespace} {
			if !f.Exists(Namespace(name)) {
				f.Create(Namespace(name))
			}
		}
		f.Create(Object(f.T,
			"apiVersion: deploy.platform.tbd.io/v1alpha1\nkind: PlatformConfig\nmetadata: {name: bare}\n%s", spec))
		f.awaitPhase(bare, "Check-Ready", "Pending")
		for _, want := range f.rendered(f.config) {
			live := want.DeepCopy()
			f.Get(live)
			for key, value := range want.GetAnnotations() {
				Must(f.T, Same(value, live.GetAnnotations()[key]))
			}
			if want.GetKind() != "Namespace" {
				Must(f.T, Same(field(want, "spec"), field(live, "spec")))
			}
		}
		Must(f.T, Same(1, bare.Generation))
		f.Delete(bare)
		f.AwaitGone(bare)
	}

	f.config.Spec.Cloud.Local = new(false)
	f.Create(f.config)
	f.awaitPhase(f.config, "Check-Ready", "Pending")
	f.operator.Settle(f.config)
	Must(f.T, listsChildren(f.config, 4)())
	Must(f.T, Expect(!f.Exists(capability.Object(webhook)), "the webhook exists"))
	Must(f.T, Expect(!*f.config.Spec.Cloud.Local &&
		f.config.Generation == 1, "local is %t at generation %d", *f.config.Spec.Cloud.Local, f.config.Generation))
	Must(f.T, Same([]string{v1alpha1.Finalizer}, f.config.Finalizers))
}

func TestScenario07ReadinessIsLostAndRegained(t *testing.T) {
	f := bringUp(t)
	for _, available := range []bool{false, true} {
		f.setAvailable(deployment(home, "identity"), available)
		f.AwaitWithin(promptly, f.operators, isReady(f.operators, available))
		f.report(trustManager, available)
		f.AwaitWithin(promptly, f.config, isReady(f.config, available))
	}

	// The capability operators never reset created, so only their phases show a problem.
	f.PatchStatus(capability.Object(webhook),
		`{status: {conditions: [{phase: Check-Ready, state: Failed, message: m, lastModified: then}]}}`)
	f.AwaitWithin(promptly, f.config, isReady(f.config, false))
	f.awaitPhase(f.config, "Check-Ready", "Pending", "AWSPodIdentityWebhook config", "Failed")
}

func TestCRDsRefuseBadValues(t *testing.T) {
	f := prepare(t)
	for path, text := range map[string]string{
		"spec.platform.identity.deploymentSize": "kind: PlatformConfig\n" +
			"spec: {platform: {identity: {deploymentSize: huge}}}",
		"spec.platform.certificates.namespace": "kind: PlatformConfig\n" +
			"spec: {platform: {certificates: {namespace: Not_A_Label}}}",
		"spec.cloud.type":    "kind: PlatformConfig\nspec: {cloud: {type: gcp}}",
		"spec.imageRegistry": "kind: PlatformConfig\nspec: {imageRegistry: 'https://mirror'}",
		"spec.namespace":     "kind: PlatformOperators\nspec: {namespace: a.b}",
	} {
		obj := Object(t, "apiVersion: deploy.platform.tbd.io/v1alpha1\nmetadata: {name: bad}\n%s", text)
		err := f.Client.Create(t.Context(), obj)
		Must(t, Expect(err != nil, "a bad %s was accepted", path))
		Must(t, Mentions(err.Error(), path))
	}
}
