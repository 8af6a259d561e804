// Package conformance runs the conformance suite on the built-in kinds, and checks how other tools read their status.
// It takes a seeded sample of the writes, and with -every-write all of them.
package conformance

import (
	"context"
	"flag"
	"regexp"
	"strings"
	"testing"

	"go.uber.org/goleak"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/controllers"
	"github.com/phaseline/phaseline/pkg/phaseline"
	"github.com/phaseline/phaseline/pkg/phaselinetest"
	"github.com/phaseline/phaseline/test/capability"
)

var (
	everyWrite = flag.Bool("every-write", false, "disturb each write in turn, and not a sample")
	seed       = flag.Uint64("seed", 1, "seed of the sample")
)

const foreignCRDs = "../acl/testdata/apps.yaml"

func TestEveryKindConforms(t *testing.T) {
	outside()
	forbidLeaks(t)
	operator := phaselinetest.Operator{
		// The modules are installed with two accounts, and a Template's rights are its author's to grant.
		AsAdmin: true, CRDs: []string{foreignCRDs},
		Mask: mask, Unsteady: regexp.MustCompile(`ephemeral-[a-z0-9]{6}|phaseline.io/loan: .*`),
		StandIns: map[schema.GroupVersionKind]func(context.Context, client.Client, *unstructured.Unstructured){},
	}
	for _, m := range controllers.Modules {
		operator.Modules = append(operator.Modules, phaseline.Module(m))
	}
	for _, kind := range capability.Kinds {
		operator.StandIns[kind] = capability.Play
	}
	operator.StandIns[appsv1.SchemeGroupVersion.WithKind("Deployment")] = forbidEarlyStages(t)
	if !*everyWrite {
		operator.Sample = *seed
	}
	operator.Conformance(t, scenarios(t)...)
}

func mask(obj *unstructured.Unstructured) {
	name := obj.GetName()
	if obj.GetKind() == "NetworkPolicy" && strings.HasPrefix(name, "acl-") {
		// It is written as each lookup ends, and lookups that end together share a write.
		obj.SetGeneration(0)
	}
	if strings.HasSuffix(name, "-generated") || strings.HasSuffix(name, "-session-tickets") {
		// The ledger shows whether these are made more than once.
		data, _ := obj.Object["data"].(map[string]any)
		for key := range data {
			data[key] = "generated"
		}
	}
}

// forbidLeaks checks that no goroutine outlives the test.
func forbidLeaks(t *testing.T) {
	t.Helper()
	allowed := []goleak.Option{goleak.IgnoreCurrent()}
	// Connections stay open for reuse.
	for _, serving := range []string{
		"net/http.(*persistConn).readLoop", "net/http.(*persistConn).writeLoop",
		"net/http.(*conn).serve", "golang.org/x/net/http2.(*ClientConn).readLoop",
	} {
		allowed = append(allowed, goleak.IgnoreAnyFunction(serving))
	}
	// A server that had to be killed is reaped a moment later.
	allowed = append(allowed, goleak.IgnoreAnyFunction("os/exec.(*Cmd).Wait"))
	t.Cleanup(func() { goleak.VerifyNone(t, allowed...) })
}
