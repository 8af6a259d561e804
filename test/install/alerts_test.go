package install

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/phaseline/phaseline/internal/engine/child"
	. "github.com/phaseline/phaseline/internal/harness"
)

// sample is an alert on series that have a value for each minute. Their job is JOB.
type sample struct {
	alert string
	// series has a name with its labels, and then values in promtool's notation.
	series []string
	// The alert does not fire at quiet. At firing it fires once, with those labels and that summary.
	quiet, firing   string
	labels, summary string
}

const (
	notReady = `phaseline_workload_not_ready_seconds{JOB,controller="c",`
	outcomes = `phaseline_phase_outcomes_total{JOB,controller="c",phase="mutate",`
)

// everyOperator has the alerts that projects get too.
var everyOperator = []sample{{
	alert: "WorkloadNotReady",
	series: []string{
		// It goes from waiting to failing, and from one pod to the next.
		notReady + `kind="K",workload="a/w",state="waiting",reason="Progressing",pod="p"} 0+60x12 stale`,
		notReady + `kind="K",workload="a/w",state="failed",reason="Forbidden",pod="q"} _x13 780+60x10`,
		notReady + `kind="K",workload="a/recovers",state="waiting",reason="Progressing"} 0+60x13 stale`,
		notReady + `kind="K",workload="a/paused",state="paused",reason="Paused"} 9000+60x20`,
		notReady + `kind="K",workload="a/leaves",state="deleting",reason="Deleting"} 9000+60x20`,
	},
	quiet: "15m", firing: "16m",
	labels: "controller=c,kind=K,workload=a/w", summary: "K a/w has not been ready for 16m 0s.",
}, {
	alert: "DeletionStuck",
	series: []string{
		notReady + `kind="K",workload="a/w",state="deleting",reason="Deleting"} 0+60x20`,
		notReady + `kind="K",workload="a/stays",state="waiting",reason="Progressing"} 0+60x20`,
	},
	quiet: "15m", firing: "16m",
	labels: "controller=c,kind=K,workload=a/w", summary: "The deletion of K a/w has taken 16m 0s.",
}, {
	alert: "RolloutHalted",
	series: []string{
		`phaseline_rollout_halted{JOB,controller="c",input="Plan a/p",workload="K a/w"} _x3 1x5`,
		`phaseline_rollout_halted{JOB,controller="c",input="Plan a/reverted",workload="K a/v"} _x3 1 stale`,
	},
	quiet: "3m", firing: "4m",
	labels: "controller=c,input=Plan a/p,workload=K a/w", summary: "The rollout of Plan a/p has halted at K a/w.",
}, {
	alert: "WatchFailing",
	series: []string{
		`phaseline_watch_failing{JOB,kind="Secret"} 1 1 1 0 1 1 1 0 1 1`,
		`phaseline_watch_failing{JOB,kind="Pod"} 0 0 1 0 0 0 0 1 0 0`,
	},
	quiet: "4m", firing: "8m",
	labels: "job=phaseline-metrics,kind=Secret", summary: "phaseline-metrics cannot watch Secret.",
}, {
	alert:  "PhaseFailing",
	series: []string{outcomes + `outcome="failed"} 0+1x40`},
	quiet:  "29m", firing: "32m",
	labels: "controller=c,phase=mutate", summary: "The phase mutate of c keeps failing.",
}, {
	alert:  "QueueBacklog",
	series: []string{`workqueue_depth{JOB,controller="c"} 101x20`, `workqueue_depth{JOB,controller="d"} 100x20`},
	quiet:  "14m", firing: "15m",
	labels: "controller=c", summary: "Over 100 workloads of c wait for a worker.",
}}

var onlyPhaseline = []sample{{
	alert: "WorkloadNotReady",
	series: []string{
		notReady + `kind="RpaasInstance",workload="a/w",state="stalled",reason="Rejected"} 900+60x9`,
		notReady + `kind="RpaasInstance",workload="a/s",state="waiting",reason="RpaasInstanceSuspended"} 900+60x9`,
		notReady + `kind="RpaasValidation",workload="a/v",state="stalled",reason="ChildFailed"} 900+60x9`,
	},
	quiet: "4m", firing: "5m",
	labels: "controller=c,kind=RpaasInstance,workload=a/w", summary: "RpaasInstance a/w has not been ready for 20m 0s.",
}, {
	alert: "WorkloadStalled",
	series: []string{
		notReady + `kind="K",workload="a/w",state="stalled",reason="Rejected"} _ 0 60`,
		notReady + `kind="K",workload="a/v",state="waiting",reason="Progressing"} 0 60 120`,
	},
	quiet: "0m", firing: "1m",
	labels: "controller=c,kind=K,workload=a/w,reason=Rejected", summary: "K a/w has stalled: Rejected.",
}, {
	alert:  "Down",
	series: []string{`up{JOB} 1 1 stale`, `up{job="phaseline-templates-metrics"} 1x10`},
	quiet:  "6m", firing: "7m",
	labels: "job=phaseline-metrics", summary: "No pod of phaseline-metrics answers.",
}, {
	alert: "NoLeader",
	series: []string{
		`leader_election_master_status{JOB,name="l",pod="p"} 1 0x10`,
		`leader_election_master_status{JOB,name="held",pod="p"} 0x10`,
		`leader_election_master_status{JOB,name="held",pod="q"} 1x10`,
	},
	quiet: "5m", firing: "6m",
	labels: "name=l", summary: "No pod holds the lease l.",
}, {
	alert:  "ModuleHeldBack",
	series: []string{`phaseline_module_held_back{JOB,module="m"} 1x20`},
	quiet:  "14m", firing: "15m",
	labels: "module=m", summary: "The module m is held back.",
}, {
	alert:  "Drift",
	series: []string{`phaseline_drifted_fields{JOB,controller="c",workload="a/w",manager="helm",field="f"} 1x70`},
	quiet:  "59m", firing: "60m",
	labels: "controller=c,workload=a/w,manager=helm", summary: "helm has edited children of c a/w.",
}, {
	alert:  "RolloutsWaiting",
	series: []string{`phaseline_system_rollouts_waiting{JOB,controller="c"} 3x370`},
	quiet:  "359m", firing: "360m",
	labels: "controller=c", summary: "Rollouts of c have been waiting for six hours.",
}, {
	alert:  "ReservationsWaiting",
	series: []string{`namespace_pool_waiting_reservations{JOB,pool="p"} 2x40`},
	quiet:  "29m", firing: "30m",
	labels: "pool=p", summary: "Reservations wait for the pool p.",
}, {
	alert:  "ACLsNotReady",
	series: []string{`phaseline_acls_not_ready{JOB} 2x40`},
	quiet:  "29m", firing: "30m",
	summary: "2 ACLs are not ready.",
}}

func shippedAlerts(t *testing.T) []gjson.Result {
	t.Helper()
	return alertsIn(t, kustomize(t, "overlays/monitoring"))
}

func alertsIn(t *testing.T, b build) []gjson.Result {
	t.Helper()
	rules, err := json.Marshal(b.only("PrometheusRule")[0])
	Must(t, err)
	return gjson.GetBytes(rules, "spec.groups.#.rules|@flatten").Array()
}

func TestEveryAlertHasASampleAndARunbook(t *testing.T) {
	manual, err := os.ReadFile(Path(t, "docs/run/alerts.md"))
	Must(t, err)
	for _, alert := range shippedAlerts(t) {
		name := alert.Get("alert").Str
		isOfIt := func(s sample) bool { return "Phaseline"+s.alert == name }
		hasSample := slices.ContainsFunc(slices.Concat(everyOperator, onlyPhaseline), isOfIt)
		Must(t, Expect(hasSample, "%s has no sample", name))
		Must(t, Mentions(alert.Get("annotations.runbook_url").Str, "/docs/run/alerts.md#"+strings.ToLower(name)))
		Must(t, Expect(strings.Contains(string(manual), "\n## "+name+"\n"), "%s has no runbook", name))
	}
}

func TestAlertsFireOnSampleSeries(t *testing.T) {
	runSamples(t, shippedAlerts(t), "Phaseline", slices.Concat(everyOperator, onlyPhaseline))
}

func TestTheAlertsOfAProjectFireOnSampleSeries(t *testing.T) {
	folder := Path(t, "internal/generator/scaffold/templates/project")
	// The second file defines the labels.
	files, err := template.ParseFiles(folder+"/prometheus.yaml.tmpl", folder+"/operator.yaml.tmpl")
	Must(t, err)
	var text strings.Builder
	Must(t, files.Execute(&text, map[string]any{"Name": child.Phaseline, "Kinds": true}))
	runSamples(t, alertsIn(t, Result{Stdout: text.String()}.Objects(t)), "Operator", everyOperator)
}

// runSamples has promtool evaluate the alerts, whose names start with prefix.
func runSamples(t *testing.T, alerts []gjson.Result, prefix string, samples []sample) {
	t.Helper()
	type fields = map[string]any
	var rules, tests []fields
	for _, alert := range alerts {
		rules = append(rules, fields{
			"alert": alert.Get("alert").Str, "expr": alert.Get("expr").Str, "for": cmp.Or(alert.Get("for").Str, "0s"),
			"annotations": fields{"summary": alert.Get("annotations.summary").Str},
		})
	}
	for _, s := range samples {
		var series []fields
		for _, line := range s.series {
			name, values, _ := strings.Cut(strings.ReplaceAll(line, "JOB", `job="phaseline-metrics"`), "} ")
			series = append(series, fields{"series": name + "}", "values": values})
		}
		want := labels.Set{}
		for pair := range strings.FieldsFuncSeq(s.labels, func(r rune) bool { return r == ',' }) {
			key, value, _ := strings.Cut(pair, "=")
			want[key] = value
		}
		tests = append(tests, fields{"interval": "1m", "input_series": series, "alert_rule_test": []fields{
			{"alertname": prefix + s.alert, "eval_time": s.quiet},
			{"alertname": prefix + s.alert, "eval_time": s.firing, "exp_alerts": []fields{
				{"exp_labels": want, "exp_annotations": fields{"summary": s.summary}},
			}},
		}})
	}

	folder := t.TempDir()
	for name, content := range map[string]fields{
		"rules.json": {"groups": []fields{{"name": "all", "rules": rules}}},
		"tests.json": {"rule_files": []string{"rules.json"}, "tests": tests},
	} {
		encoded, err := json.Marshal(content)
		Must(t, err)
		Must(t, os.WriteFile(filepath.Join(folder, name), encoded, 0o600))
	}
	promtool := Tool(t, Path(t, "."), "promtool")
	command := exec.CommandContext(t.Context(), promtool, "test", "rules", filepath.Join(folder, "tests.json"))
	output, err := command.CombinedOutput()
	Must(t, Expect(err == nil, "promtool: %v\n%s", err, output))
}
