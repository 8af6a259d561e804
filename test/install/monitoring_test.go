package install

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/tidwall/gjson"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	. "github.com/phaseline/phaseline/internal/harness"
)

// catalogue has the labels of each metric.
type catalogue map[string][]string

var description = regexp.MustCompile(`fqName: "(\w+)".*variableLabels: \{(.*)\}\}`)

// registered asks for descriptions, since a scrape leaves out each metric that has no series yet.
func registered(t *testing.T) catalogue {
	t.Helper()
	registry, ok := ctrlmetrics.Registry.(prometheus.Collector)
	Must(t, Expect(ok, "the registry cannot describe itself"))
	descriptions := make(chan *prometheus.Desc)
	go func() {
		defer close(descriptions)
		registry.Describe(descriptions)
	}()
	known := catalogue{"up": {}} // Prometheus makes that one.
	for d := range descriptions {
		parts := description.FindStringSubmatch(d.String())
		known[parts[1]] = strings.Split(parts[2], ",")
	}
	return known
}

var (
	word = regexp.MustCompile(`\b[a-zA-Z_]\w*`)
	// labelLists are the groupings and the matchers of PromQL.
	labelLists = regexp.MustCompile(`\bby \([^)]*\)|\{[^}]*\}`)
	literals   = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]`)
	operators  = regexp.MustCompile(`\w+\s*\(|\b(and|or|unless|offset)\b`)
	// shownLabel is one in an alert's text, or in a panel's legend.
	shownLabel = regexp.MustCompile(`(?:\$labels\.|\{\{)(\w+)`)
)

// check is nil if each metric of a query exists, and has each label that the query or the text names.
func (c catalogue) check(query, text string) error {
	bare := literals.ReplaceAllString(query, "")
	used := word.FindAllString(strings.Join(labelLists.FindAllString(bare, -1), " "), -1)
	for _, shown := range shownLabel.FindAllStringSubmatch(text, -1) {
		used = append(used, shown[1])
	}
	metrics := word.FindAllString(operators.ReplaceAllString(labelLists.ReplaceAllString(bare, ""), " "), -1)
	errs := []error{Expect(len(metrics) > 0, "%q names no metric", query)}
	for _, metric := range metrics {
		name, isBucket := strings.CutSuffix(metric, "_bucket")
		own, exists := c[name]
		if !exists {
			return fmt.Errorf("there is no metric %s", metric)
		}
		for _, label := range used {
			given := slices.Contains([]string{"by", "job", "pod"}, label) || isBucket && label == "le"
			errs = append(errs, Expect(given || slices.Contains(own, label), "%s has no label %s", metric, label))
		}
	}
	return errors.Join(errs...)
}

func TestAlertsAndPanelsNameMetricsThatExist(t *testing.T) {
	b, known := kustomize(t, "overlays/monitoring"), registered(t)
	dashboard := all[corev1.ConfigMap](t, b, "ConfigMap")[0].Data["phaseline.json"]
	Must(t, Expect(gjson.Valid(dashboard), "the dashboard is not JSON"))

	alerts := alertsIn(t, b)
	targets := gjson.Get(dashboard, "panels.#.targets|@flatten").Array()
	Must(t, Expect(len(alerts) > 0 &&
		len(targets) > 0, "there are %d alerts and %d queries in panels", len(alerts), len(targets)))
	for _, item := range slices.Concat(alerts, targets) {
		Must(t, known.check(item.Get("expr").Str, item.Get("annotations").Raw+item.Get("legendFormat").Str))
	}
}

func TestTheCheckOfQueriesSeesAWrongName(t *testing.T) {
	known := registered(t)
	for _, c := range []struct{ query, text, want string }{
		{`up == 1 or sum(rate(phaseline_applied_total[5m]))`, "", "there is no metric phaseline_applied_total"},
		{`sum by (kind) (phaseline_applies_total)`, "", "has no label kind"},
		{`phaseline_applies_total{outcome="made"}`, "", "has no label outcome"},
		{`phaseline_applies_total`, "{{ $labels.phase }}", "has no label phase"},
	} {
		Must(t, Mentions(fmt.Sprint(known.check(c.query, c.text)), c.want))
	}
}

func TestTheServiceMonitorScrapesBothOperators(t *testing.T) {
	b := kustomize(t, "overlays/monitoring")
	monitor := b.only("ServiceMonitor")[0]
	selector, _, err := unstructured.NestedStringMap(monitor.Object, "spec", "selector", "matchLabels")
	Must(t, err)
	var jobs []string
	for _, service := range all[corev1.Service](t, b, "Service") {
		if service.Namespace == monitor.GetNamespace() &&
			labels.SelectorFromSet(selector).Matches(labels.Set(service.Labels)) {
			Must(t, Same(Field(monitor, "spec.endpoints.0.port"), service.Spec.Ports[0].Name))
			jobs = append(jobs, service.Name)
		}
	}
	// The queries know them as the jobs phaseline-.*.
	Must(t, Same([]string{"phaseline-metrics", "phaseline-templates-metrics"}, jobs))
}
