package main

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
)

// requests counts by the API server's verbs.
type requests map[string]float64

var (
	readVerbs  = []string{"GET", "LIST"}
	writeVerbs = []string{"POST", "PUT", "PATCH", "APPLY", dryRun, "DELETE"}
	// counted are the resources that contestants ask for. The API server's requests to itself are for others.
	counted = []string{
		"bundles", "configmaps", "events", "templates", "rests", "customresourcedefinitions",
		"sites", "secrets", "serviceaccounts", "services", "deployments",
	}
)

const dryRun = "dry run"

func (r requests) sum(verbs []string) (sum float64) {
	for _, verb := range verbs {
		sum += r[verb]
	}
	return sum
}

func (r requests) total() float64 { return r.sum(writeVerbs) + r.sum(readVerbs) }

// requestsSince returns the requests that the API server has answered, less earlier ones.
// It waits for a second without any, since events are sent after the work.
func (cl *cluster) requestsSince(ctx context.Context, earlier requests) (now requests, err error) {
	err = wait.PollUntilContextTimeout(ctx, time.Second, timeout, true, func(ctx context.Context) (_ bool, err error) {
		last := now
		now, err = scrape(ctx, cl.Admin.Config, "apiserver_request_total", verbOf)
		return last != nil && maps.Equal(last, now), err
	})
	for verb := range now {
		now[verb] -= earlier[verb]
	}
	return now, err
}

func (cl *cluster) serverSeconds(ctx context.Context) (float64, error) {
	cpu, err := scrape(ctx, cl.Admin.Config, "process_cpu_seconds_total", func(labels) string { return "all" })
	return cpu["all"], err
}

func verbOf(l labels) string {
	switch {
	case !slices.Contains(counted, l["resource"]):
		return ""
	case l["dry_run"] != "":
		return dryRun
	}
	return l["verb"]
}

type (
	labels = map[string]string
	sums   = map[string]float64
)

// scrape sums up a Prometheus counter by key. It leaves out the metrics whose key is "".
func scrape(ctx context.Context, from *rest.Config, counter string, keyOf func(labels) string) (sums, error) {
	client, err := discovery.NewDiscoveryClientForConfig(from)
	if err != nil {
		return nil, err
	}
	text, err := client.RESTClient().Get().AbsPath("metrics").DoRaw(ctx)
	if err != nil {
		return nil, err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(bytes.NewReader(text))

	byKey := sums{}
	for _, metric := range families[counter].GetMetric() {
		l := labels{}
		for _, label := range metric.GetLabel() {
			l[label.GetName()] = label.GetValue()
		}
		if key := keyOf(l); key != "" {
			byKey[key] += metric.GetCounter().GetValue()
		}
	}
	return byKey, err
}
