package templates

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	. "github.com/phaseline/phaseline/internal/harness"
)

func TestManySourcesJoinAndLeaveASharedChildInFewWrites(t *testing.T) {
	const sources = 100
	f := prepare(t)
	f.defineApps()
	var apps []*unstructured.Unstructured
	for i := range sources {
		apps = append(apps, f.app(fmt.Sprint("app-", i), "{}"))
	}
	f.operator.Start()
	template := f.template("shared-NS",
		fromApps+`resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: common}, data: {a: b}}]`)
	common := f.configMap("common")
	awaitOwners := func(want int) {
		t.Helper()
		f.Await(common, func() error {
			return Same(want, strings.Count(Field(common, "metadata.labels"), "phaseline.io/owner-"))
		})
	}

	f.awaitReady(template, sources)
	awaitOwners(sources)
	writes := f.operator.Take().Matching(Write, "configmaps/common")
	Must(t, Expect(len(writes) > 0 && len(writes) < sources, "%d writes of the child", len(writes)))

	uid := common.GetUID()
	for _, app := range apps[1:] {
		f.Delete(app)
	}
	awaitOwners(1)
	Must(t, Same(uid, common.GetUID()))
	f.Delete(apps[0])
	f.AwaitGone(common)
}

func TestAnAnnotationOnANamespaceRendersNoCopies(t *testing.T) {
	f := start(t)
	target := f.namespace("NS-a", "type: NS")
	f.create("v1", "ConfigMap", "spread", "metadata: {labels: {spread: NS}}")
	template := f.template("spread-NS", `
source: {apiVersion: v1, kind: ConfigMap, labelSelector: {matchLabels: {spread: NS}}}
copyToNamespaces: {namespaceSelector: {matchLabels: {type: NS}}}`)
	f.awaitReady(template, 1)
	f.operator.Settle(template)
	before := f.runs(template)

	const edits = 20
	for i := range edits {
		f.Patch(target, `{metadata: {annotations: {edited: "%d"}}}`, i)
	}
	// The watch delivers this change after those.
	f.namespace("NS-b", "type: NS")
	f.awaitFields(f.configMap("NS-b/spread"), "metadata.labels.spread", "NS")
	renders := f.runs(template) - before
	Must(t, Expect(renders < edits/4, "%v renders for %d annotations", renders, edits))
}
