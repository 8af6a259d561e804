package namespaces

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
	. "github.com/phaseline/phaseline/internal/harness"
)

const bot = "system:serviceaccount:ephemeral-base:ephemeral-bot"

// borrowers gives users the borrower role, and waits until it is in force together with its policies.
func (f *fixture) borrowers(users ...string) {
	f.T.Helper()
	binding := f.create("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "ID-borrowers",
		"roleRef: {kind: ClusterRole, name: ephemeral-namespace-operator-editor}\n"+
			"subjects: [{kind: User, name: '"+strings.Join(users, "'}, {kind: User, name: '")+"'}]")
	probe := f.reservationOf("probe", "requester: a, creator: somebody-else")
	Eventually(f.T, func() error {
		return refused(f.as(users[0]).Create(f.T.Context(), probe.DeepCopy(), client.DryRunAll), "spec.creator")
	})
	f.T.Cleanup(func() { Must(f.T, f.Client.Delete(context.WithoutCancel(f.T.Context()), binding)) })
}

// as returns a client that impersonates a user.
func (f *fixture) as(user string) client.Client {
	f.T.Helper()
	config := *f.Cluster.Admin.Config
	config.Impersonate.UserName = user
	c, err := client.New(&config, client.Options{Scheme: f.Scheme, Mapper: f.Client.RESTMapper()})
	Must(f.T, err)
	return c
}

func mergePatch(text string) client.Patch { return client.RawPatch(types.MergePatchType, []byte(text)) }

func writeFile(tb testing.TB, text string) (path string) {
	tb.Helper()
	path = filepath.Join(tb.TempDir(), "input.yaml")
	Must(tb, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// refused is nil for an error that mentions all the phrases.
func refused(err error, phrases ...string) error {
	if err == nil {
		return Expect(false, "want a refusal that mentions %q", phrases)
	}
	return Mentions(err.Error(), phrases...)
}

func (f *fixture) reservationOf(name, spec string) *unstructured.Unstructured {
	return f.object(cloudv1.GroupVersion.String(), "NamespaceReservation", name, "spec: {pool: ID, "+spec+"}")
}

func TestABorrowerWritesNoNamespace(t *testing.T) {
	f := prepare(t)
	f.borrowers("ben")
	ben := f.as("ben")
	shop := f.create("v1", "Namespace", "ID-shop", "")
	Must(t, ben.Get(t.Context(), client.ObjectKeyFromObject(shop), shop))
	Must(t, refused(ben.Patch(t.Context(), shop, mergePatch(`{"metadata":{"labels":{"pool":"a"}}}`)), "cannot patch"))
	Must(t, refused(ben.Update(t.Context(), shop), "cannot update"))
	Must(t, refused(ben.Delete(t.Context(), shop), "cannot delete"))
}

func TestOnlyItsBorrowerChangesAReservation(t *testing.T) {
	f := prepare(t)
	const robot = "system:serviceaccount:ci:robot"
	f.borrowers("ben", "ann", "ann@example.com", robot, bot)
	ben := f.as("ben")
	for name, c := range map[string]struct{ user, spec string }{
		"plain":   {"ann", "requester: ann"},
		"bonfire": {"ann@example.com", "requester: ann_at_example.com"},
		"account": {robot, "requester: system_serviceaccount_ci_robot"},
		"creator": {"ann", "requester: nightly, creator: ann"},
		"bot":     {bot, "requester: pr-check-17"},
	} {
		t.Run(name, func(t *testing.T) {
			ctx := t.Context()
			owner := f.as(c.user)
			r := f.reservationOf(name, c.spec)
			Must(t, owner.Create(ctx, r))

			const reason = "only its requester or its creator"
			Must(t, refused(ben.Patch(ctx, r, releasePatch), reason))
			Must(t, refused(ben.Patch(ctx, r, mergePatch(`{"spec":null}`)), reason))
			Must(t, refused(ben.Delete(ctx, r), reason))
			Must(t, refused(ben.DeleteAllOf(ctx, &cloudv1.NamespaceReservation{}), "cannot deletecollection"))
			Must(t, refused(ben.Status().Patch(ctx, r, mergePatch(`{"status":{"namespace":"a"}}`)), "cannot patch"))

			Must(t, owner.Patch(ctx, r, mergePatch(`{"spec":{"duration":"2h0m0s"}}`)))
			Must(t, owner.Patch(ctx, r, releasePatch))
			Must(t, owner.Delete(ctx, r))
		})
	}
}

func TestNobodyChangesWhoseAReservationIs(t *testing.T) {
	f := prepare(t)
	f.borrowers("ben")
	ctx := t.Context()
	ben := f.as("ben")
	Must(t, refused(ben.Create(ctx, f.reservationOf("r", "requester: ben, creator: ann")), "your own user name, ben"))

	r := f.reservationOf("r", "requester: ben")
	Must(t, ben.Create(ctx, r))
	Must(t, refused(ben.Patch(ctx, r, mergePatch(`{"spec":null}`)), "spec.requester is immutable"))
	for _, field := range []string{"requester", "creator"} {
		err := f.Client.Patch(ctx, r, mergePatch(`{"spec":{"`+field+`":"ann"}}`))
		Must(t, refused(err, field+" is immutable"))
	}
}

func TestReservingForSomebodyElseBringsAWarning(t *testing.T) {
	f := prepare(t)
	f.borrowers("ben")
	create := func(requester string) error {
		file := writeFile(t, "{apiVersion: cloud.redhat.com/v1alpha1, kind: NamespaceReservation, "+
			"metadata: {generateName: r}, spec: {requester: "+requester+"}}")
		_, err := f.Kubectl(t.Context(), "create", "--as=ben", "--warnings-as-errors", "--validate=false", "-f", file)
		return err
	}
	Must(t, create("ben"))
	Must(t, refused(create("ann"), "Warning", "you cannot extend or release"))
}

func TestABorrowerCannotKeepANamespaceBeyondItsReservation(t *testing.T) {
	f := prepare(t)
	f.borrowers("ben")
	ctx := t.Context()
	ben := f.as("ben")
	r := f.reservationOf("r", "requester: ben")
	r.SetFinalizers([]string{cloudv1.ReservationFinalizer})
	f.Create(r)
	for patch, reason := range map[string]string{
		`{"metadata":{"annotations":{"phaseline.io/paused":"true"}}}`:            "may pause",
		`{"metadata":{"annotations":{"phaseline.io/paused-by":"Template t"}}}`:   "may pause",
		`{"metadata":{"finalizers":["capi-cleanup.cloud.redhat.com","orphan"]}}`: "beyond its reservation",
		`{"metadata":{"finalizers":null}}`:                                       "may remove the finalizer",
	} {
		Must(t, refused(ben.Patch(ctx, r, mergePatch(patch)), reason))
	}
	Must(t, refused(ben.Delete(ctx, r, client.PropagationPolicy("Orphan")), "without --cascade=orphan"))
	Must(t, ben.Patch(ctx, r, mergePatch(`{"metadata":{"annotations":{"note":"mine"}}}`)))
	Must(t, ben.Delete(ctx, r, client.PropagationPolicy("Foreground")))
}

func TestOnlyThoseWhoDeployThereChangeANamespacesEnvironment(t *testing.T) {
	f := prepare(t)
	f.install(f.clowderCRDs()...)
	f.borrowers("ben", "ann")
	f.create("rbac.authorization.k8s.io/v1", "RoleBinding", "ID/ann",
		"roleRef: {kind: ClusterRole, name: edit}\nsubjects: [{kind: User, name: ann}]")
	namespace := Namespace(f.id)
	f.Get(namespace)
	ctx := t.Context()
	edit := mergePatch(`{"spec":{"a":"b"}}`)
	for _, kind := range []string{"ClowdEnvironment", "FrontendEnvironment"} {
		environment := f.create(cloudv1.GroupVersion.String(), kind, "env-ID",
			fmt.Sprintf("metadata: {ownerReferences: [{apiVersion: v1, kind: Namespace, name: ID, uid: %s}]}",
				namespace.UID))
		Must(t, refused(f.as("ben").Patch(ctx, environment, edit), "deploy to namespace "+f.id))
		Must(t, refused(f.as("ben").Delete(ctx, environment), "deploy to namespace "+f.id))
		Eventually(t, func() error { return f.as("ann").Patch(ctx, environment, edit) })
		f.Delete(environment)
	}
}
