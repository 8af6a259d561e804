package scaffold_test

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/conversion"
	"github.com/phaseline/phaseline/internal/kube/object"
)

var smallChart = tree{
	"c/Chart.yaml":  "{apiVersion: v2, name: c, version: 1.0.0}",
	"c/values.yaml": "replicas: 1\napp.ini: {level: a, other: b}\nlabels: {}\n",
	"c/templates/a.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\n" +
		"data: {a: '{{ .Values.replicas }}{{ .Values.undeclared }}'}\n",
}

// enterChart takes the keys of spec.chart beside its path, which are on line 10, and then further lines of spec.
func enterChart(t *testing.T, keys, more string, files tree) {
	t.Helper()
	enter(t, smallChart)
	write(t, tree{"w.yaml": appConfig + "  chart: {path: c, " + keys + "}\n" + more})
	write(t, files)
}

func TestWhatIsWrongWithAChartIsFoundAtItsLine(t *testing.T) {
	for want, c := range map[string]struct {
		keys, more string
		files      tree
	}{
		"w.yaml:10: …replica is no value of the chart; did you mean replicas?": {keys: "expose: [replica]"},
		"w.yaml:10: …replicas has none":                                        {keys: "expose: [replicas.a]"},
		"w.yaml:10: …would expose every value":                                 {keys: "expose: []"},
		"w.yaml:10: …must be an apiVersion and a kind":                         {keys: "kinds: [Job]"},
		"w.yaml:10: …App is namespaced":                                        {keys: "namespace: a"},

		"w.yaml:10: chart c: c/templates/b.yaml:1: …unclosed action": {files: tree{"c/templates/b.yaml": "{{ a"}},
		"w.yaml:10: chart c: …values.yaml":                           {files: tree{"c/values.yaml": "a: b: c"}},
		`w.yaml:11: …no child has that id; did you mean "a"`:         {more: "  status: {x: children.b.kind}"},
		"w.yaml:11: …may hold a generated value":                     {more: "  status: {x: children.a.data.a}"},
		"m.yaml:5: …add it to spec.chart.expose": {
			keys: "expose: [labels]", files: tree{"m.yaml": configMap + "  a: x # @field:name=replicas,type=int\n"},
		},
		"m.yaml:5: …its default goes into spec.chart.values": {
			files: tree{"m.yaml": configMap + "  a: x # @field:name=replicas,type=int,default=2\n"},
		},
	} {
		enterChart(t, c.keys, c.more, c.files)
		refused(t, nil, want)
	}
}

func TestExposeLeavesOutTheRestAndMakesALargeChartFit(t *testing.T) {
	var values strings.Builder
	for i := range 2500 {
		fmt.Fprintf(&values, "# %s\nvalue%d: 1\n", strings.Repeat("Words. ", 70), i)
	}
	large := tree{"c/values.yaml": smallChart["c/values.yaml"] + values.String()}
	enterChart(t, "", "", large)
	refused(t, nil, "w.yaml:10: …over the limit of 1024; list the values that users need in spec.chart.expose")

	enterChart(t, "expose: [app.ini.level, labels.team, undeclared]", "", large)
	mustGenerate(t)
	crd := snapshot(t)[appCRD]
	Must(t, Mentions(crd, " app.ini:", " level:", " team:", " undeclared:"))
	Must(t, Expect(!strings.Contains(crd, " other:") && !strings.Contains(crd, " replicas:"), "the CRD is:\n%s", crd))
}

func TestAnArchiveGivesTheSameKindAsItsFolder(t *testing.T) {
	enterChart(t, "kinds: [example.com/v1/Rule]", "", nil)
	mustGenerate(t)
	Must(t, Mentions(snapshot(t)[appRole], "- rules\n"))

	file, err := os.Create("c.tgz")
	Must(t, err)
	zipped := gzip.NewWriter(file)
	archive := tar.NewWriter(zipped)
	for name, content := range smallChart {
		Must(t, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(content)), Mode: 0o644}))
		_, err := archive.Write([]byte(content))
		Must(t, err)
	}
	for _, closer := range []interface{ Close() error }{archive, zipped, file} {
		Must(t, closer.Close())
	}
	write(t, tree{"w.yaml": strings.Replace(snapshot(t)["w.yaml"], "path: c,", "path: c.tgz,", 1)})
	Must(t, Same(Result{}, generate("--check")))
}

func TestANewChartMayDropAValueButNotChangeItsType(t *testing.T) {
	enterChart(t, "", "", nil)
	mustGenerate(t)
	next := maps.Clone(smallChart)
	next["c/values.yaml"] = "replicas: 2\napp.ini: {level: a}\n"
	write(t, next)
	mustGenerate(t)
	write(t, tree{"c/values.yaml": "replicas: [2]\n"})
	Must(t, generate().Failed("field replicas changes its type from integer to array"))
}

func TestTheSampleHasWhatTheChartRequires(t *testing.T) {
	requires := tree{"c/templates/b.yaml": `# {{ required "name a host" .Values.host }}`}
	enterChart(t, "", "", requires)
	Must(t, Mentions(generate().Stderr, "warning", "spec.chart.sample", "name a host"))
	enterChart(t, "sample: {host: a.example}", "", requires)
	mustGenerate(t)
	Must(t, Mentions(snapshot(t)[appSample], "spec:\n  host: \"a.example\"\n"))
}

func TestAnEarlierVersionOfAChartsKindLosesNoValue(t *testing.T) {
	enterChart(t, "", "", nil)
	mustGenerate(t)
	next := strings.Replace(snapshot(t)["w.yaml"], "version: v1", "version: v2", 1)
	write(t, tree{"w.yaml": next + "  earlierVersions: [{version: v1}]\n"})
	mustGenerate(t)

	crd := &apiextensionsv1.CustomResourceDefinition{}
	Must(t, object.Into(Read(t, appCRD)[0], crd))
	converter, err := conversion.New(crd)
	Must(t, err)
	const text = "{apiVersion: apps.example.com/%s, kind: App, " +
		"spec: {app.ini: {level: x, own: z}, undeclared: 1, labels: null}}"
	obj := Object(t, text, "v1")
	Must(t, converter.Convert(obj, "v2"))
	Must(t, Same(Object(t, text, "v2").Object["spec"], obj.Object["spec"]))
}

func TestThePlatformTeamsValuesAreChecked(t *testing.T) {
	enterChart(t, "values: {replicas: many, replicsa: 1}", "", nil)
	Must(t, Mentions(generate().Stderr, "replicas", "must be of type integer", "did you mean replicas?"))
}
