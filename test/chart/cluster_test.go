package chart

import (
	"context"
	"encoding/base64"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/standin"
)

// cluster is one test's namespace, with an operator. The Shop in it has the namespace's name.
type cluster struct {
	*Admin
	*Operator
	name string
}

func start(t *testing.T, name string) *cluster {
	t.Helper()
	c := &cluster{Admin: shared.For(t), name: name}
	c.Create(Namespace(name))
	c.Operator = c.NewOperator(modules(), account.User)
	c.Name = operatorName
	c.Start()
	// The next test's operator would count what it does for this one's workload.
	t.Cleanup(func() {
		ctx := context.WithoutCancel(t.Context())
		c.Stop()
		var shops ShopList
		Must(t, c.Client.List(ctx, &shops, client.InNamespace(name)))
		unhold := client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`))
		for _, shop := range shops.Items {
			Must(t, client.IgnoreNotFound(c.Client.Patch(ctx, &shop, unhold)))
			Must(t, client.IgnoreNotFound(c.Client.Delete(ctx, &shop)))
		}
	})
	return c
}

// playAll has every pod come up and every Job succeed from now on.
func playAll(t *testing.T) {
	t.Helper()
	ended := make(chan error)
	go func() { ended <- new(standin.All).Run(t.Context(), shared.Admin.Config) }()
	t.Cleanup(func() { Must(t, <-ended) })
}

func (c *cluster) shop(spec string) *unstructured.Unstructured { return shopIn(c.T, c.name, spec) }

// child names an object by what follows the Shop's name.
func (c *cluster) child(kind, suffix string) *unstructured.Unstructured {
	version := "v1"
	if kind == "Deployment" {
		version = "apps/v1"
	}
	return Object(c.T, "{apiVersion: %s, kind: %s, metadata: {namespace: %s, name: %[3]s%s}}",
		version, kind, c.name, suffix)
}

func (c *cluster) awaitReady(shop *unstructured.Unstructured) {
	c.T.Helper()
	c.Await(shop, func() error { return IsReady(shop) })
}

func (c *cluster) awaitMessage(shop *unstructured.Unstructured, parts ...string) {
	c.T.Helper()
	c.Await(shop, func() error {
		ready, err := ReadyCondition(shop)
		if err != nil {
			return err
		}
		return Mentions(ready.Reason+": "+ready.Message, parts...)
	})
}

func (c *cluster) awaitField(obj *unstructured.Unstructured, path, want string) {
	c.T.Helper()
	c.Await(obj, func() error { return Same(want, Field(obj, path)) })
}

// secrets returns the decoded data of the Shop's Secrets, by name and key.
func (c *cluster) secrets(suffixes ...string) map[string]string {
	c.T.Helper()
	all := map[string]string{}
	for _, suffix := range suffixes {
		secret := c.child("Secret", suffix)
		c.Await(secret)
		data, _, _ := unstructured.NestedStringMap(secret.Object, "data")
		for key, value := range data {
			decoded, err := base64.StdEncoding.DecodeString(value)
			Must(c.T, err)
			all[strings.TrimPrefix(suffix+" "+key, " ")] = string(decoded)
		}
	}
	return all
}

// pods returns the Deployment's pod template, a change of which would restart them.
func (c *cluster) pods() string {
	c.T.Helper()
	deployment := c.child("Deployment", "")
	c.Get(deployment)
	return string(deployment.GetUID()) + Field(deployment, "spec.template")
}

// jobs returns those of the hooks, by the hook's name.
func (c *cluster) jobs() map[string]*batchv1.Job {
	c.T.Helper()
	var list batchv1.JobList
	c.List(&list, client.InNamespace(c.name))
	jobs := map[string]*batchv1.Job{}
	for _, job := range list.Items {
		if job.Status.CompletionTime == nil || jobs[job.Labels["hook"]] == nil {
			jobs[job.Labels["hook"]] = &job
		}
	}
	return jobs
}
