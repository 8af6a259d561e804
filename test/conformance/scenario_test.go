package conformance

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/manifest"
	"github.com/phaseline/phaseline/pkg/phaselinetest"
)

// written are the scenarios in testdata, each a folder with given.yaml, a.yaml and b.yaml.
var written = []struct{ name, modules, kept string }{
	{name: "template", modules: "templates"},
	{name: "rollout", modules: "templates"},
	{name: "rest", modules: "templates"},
	{name: "reservation", modules: "namespaces"},
	{name: "pool", modules: "namespaces"},
	{name: "acl", modules: "acl", kept: "^(ACLDNSEntry|TsuruAppAddress) "},
	{name: "derived", modules: "acl rpaas nginx", kept: "^ConfigMap .*-config-"},
	{name: "rpaas", modules: "rpaas nginx", kept: "^ConfigMap .*-config-"},
	{name: "validation", modules: "rpaas"},
	{name: "nginx", modules: "nginx"},
	{name: "webapp", modules: "examples.phaseline.io"},
	{name: "platform", modules: "platform"},
}

func scenarios(t *testing.T) (all []phaselinetest.Scenario) {
	t.Helper()
	for _, w := range written {
		objects := func(name string) (objs []client.Object) {
			for _, obj := range read(t, w.name, name) {
				objs = append(objs, obj)
			}
			return objs
		}
		s := phaselinetest.Scenario{
			Name: w.name, Modules: strings.Fields(w.modules),
			Given: objects("given"), Create: objects("a"), Update: objects("b"),
		}
		if w.kept != "" {
			s.Kept = regexp.MustCompile(w.kept)
		}
		all = append(all, s)
	}
	return all
}

func read(t *testing.T, folder, name string) []*unstructured.Unstructured {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", folder, name+".yaml"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	Must(t, err)
	objects, err := manifest.Objects(strings.NewReader(strings.ReplaceAll(string(text), "SERVER", outside().api.URL)))
	Must(t, err)
	return objects
}
