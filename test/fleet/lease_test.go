package fleet

import (
	"context"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/internal/controlplane"
	. "github.com/phaseline/phaseline/test/harness"
)

func TestAModuleWaitsForItsOriginalsLeaseAndHoldsUpNoOther(t *testing.T) {
	f := prepare(t)
	lease := f.object("Lease", "ba344e13.flanksource.com",
		"spec: {holderIdentity: the-original, leaseDurationSeconds: 3600, renewTime: '"+time.Now().UTC().Format(metav1.RFC3339Micro)+"'}")
	f.Create(lease)
	t.Cleanup(func() { Must(t, f.Client.Delete(context.WithoutCancel(t.Context()), lease)) })
	f.apply(source("s", ""), template(), document("Nginx", "web", ""))
	var err error
	f.operator.User, err = f.AddUser(controlplane.OperatorAccount)
	Must(t, err)
	f.operator.Start()

	f.operator.Settle(f.named("Nginx", "web"))
	Eventually(t, func() error {
		return Mentions(f.operator.Log(), "Not starting the module", "the-original holds lease "+f.ns+"/ba344e13.flanksource.com", `"module":"templates"`)
	})
	Must(t, Same(1, Metric(t, "phaseline_module_held_back", "module", "templates")))
	f.awaitField("Template", f.ns, "status", "<nil>")

	f.Patch(lease, "spec: {leaseDurationSeconds: 1}")
	Eventually(t, func() error { return Same(0, Metric(t, "phaseline_module_held_back", "module", "templates")) })
	f.operator.Stop()
	f.operator.User = shared.Admin
	f.operator.Start()
	f.awaitField("Template", f.ns, "status.phase", "Complete")
}
