package harness

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr/funcr"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/controlplane"
	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/operator"
	"github.com/phaseline/phaseline/internal/operator/module"
	"github.com/phaseline/phaseline/internal/workload"
)

// Operator is the real operator, run inside the test. Change its fields only while it is stopped.
type Operator struct {
	Traffic
	Name    child.Operator
	Modules module.Set
	Limits  workload.Limits
	User    controlplane.User
	Shard   *child.Shard
	// LeaseNamespace, if set, turns leader election on. Without it no renewal disturbs a count of requests.
	LeaseNamespace string
	// LeaseName and Namespace are --leader-election-id and --namespace.
	LeaseName, Namespace string
	ValuesNamespace      string

	admin *Admin
	stop  func()

	logMu  sync.Mutex
	lines  []string
	passes []pass
}

type pass struct {
	Message         string `json:"msg"`
	Kind            string `json:"kind"`
	Name            string `json:"name"`
	ResourceVersion string `json:"resourceVersion"`
	Outcome         string `json:"outcome"`
	// StatusPending says that the write of a changed status was put off.
	StatusPending bool `json:"statusPending"`

	ended time.Time
}

// Soak is the --rollout-soak of an Operator. Stand-ins never fail late, so the usual one would only cost time.
const Soak = 100 * time.Millisecond

// NewOperator prepares an operator. It is stopped at the end of the test, and shows its log if that failed.
func (a *Admin) NewOperator(modules module.Set, user controlplane.User) *Operator {
	o := &Operator{Modules: modules, Limits: workload.DefaultLimits, User: user, admin: a}
	o.Limits.Rollout.Soak = Soak
	a.T.Cleanup(func() {
		o.Stop()
		if a.T.Failed() {
			lines := strings.Split(o.Log(), "\n")
			a.T.Logf("the end of the operator's log:\n%s", strings.Join(lines[max(0, len(lines)-30):], "\n"))
		}
	})
	return o
}

// Start starts the operator, with nothing in memory.
func (o *Operator) Start() {
	config := rest.CopyConfig(o.User.Config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return tap{&o.Traffic, next} })
	options := operator.Options{
		Name: o.Name, Modules: o.Modules, Limits: o.Limits, Shard: o.Shard,
		MetricsAddress: operator.Off, ProbeAddress: operator.Off,
		LeaderElect: o.LeaseNamespace != "", LeaseNamespaces: []string{o.LeaseNamespace}, LeaseName: o.LeaseName,
		Namespace: o.Namespace, ValuesNamespace: o.ValuesNamespace, KnownModules: o.Modules.Names(),
		Log: funcr.NewJSON(o.record, funcr.Options{Verbosity: 1}),
	}

	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- operator.Run(ctx, config, options) }()
	o.stop = func() {
		cancel()
		if err := <-ended; err != nil {
			o.admin.T.Errorf("the operator ended with: %v", err)
		}
	}
}

// Stop stops the operator if it runs.
func (o *Operator) Stop() {
	if o.stop != nil {
		o.stop()
		o.stop = nil
	}
}

// Restart replaces the operator with a new one, and forgets the requests so far.
func (o *Operator) Restart() {
	o.Stop()
	o.Take()
	o.Start()
}

func (o *Operator) record(line string) {
	o.logMu.Lock()
	defer o.logMu.Unlock()
	o.lines = append(o.lines, line)
	var p pass
	if json.Unmarshal([]byte(line), &p) == nil && p.Message == "Pass finished" && p.Outcome != "superseded" {
		p.ended = time.Now()
		o.passes = append(o.passes, p)
	}
}

// Log returns all that the operator has logged, debug lines included.
func (o *Operator) Log() string {
	o.logMu.Lock()
	defer o.logMu.Unlock()
	return strings.Join(o.lines, "\n")
}

// Passes counts the finished passes over a workload.
func (o *Operator) Passes(obj client.Object) int { return len(o.passesOver(obj)) }

// PassesSince counts those that have ended after a time.
func (o *Operator) PassesSince(obj client.Object, since time.Time) int {
	return len(slices.DeleteFunc(o.passesOver(obj), func(p pass) bool { return p.ended.Before(since) }))
}

// AllPasses counts the finished passes over any workload.
func (o *Operator) AllPasses() int {
	o.logMu.Lock()
	defer o.logMu.Unlock()
	return len(o.passes)
}

func (o *Operator) passesOver(obj client.Object) []pass {
	kind, name := o.admin.refTo(obj).Kind, klog.KObj(obj).String()
	o.logMu.Lock()
	defer o.logMu.Unlock()
	return slices.DeleteFunc(slices.Clone(o.passes), func(p pass) bool { return p.Kind != kind || p.Name != name })
}

// Settle makes the operator go over the workloads a few more times, and waits until it has. What it has
// not done by then, it was not going to do: this is how tests show that something does not happen.
func (o *Operator) Settle(workloads ...client.Object) {
	o.admin.T.Helper()
	const rounds = 3
	for range rounds {
		for _, obj := range workloads {
			// Admin.Patch would read obj again, and might get the operator's own status write, which brings no pass.
			poke := o.admin.patchOf(`{metadata: {annotations: {test.phaseline.io/poke: %q}}}`, []any{uuid.NewUUID()})
			Must(o.admin.T, o.admin.Client.Patch(o.admin.T.Context(), obj, poke))
			Eventually(o.admin.T, func() error {
				return Expect(slices.ContainsFunc(o.passesOver(obj), func(p pass) bool {
					order, err := resourceversion.CompareResourceVersion(p.ResourceVersion, obj.GetResourceVersion())
					return err == nil && order >= 0 && !p.StatusPending
				}), "no pass has seen the latest %s", obj.GetName())
			})
		}
	}
	for _, obj := range workloads {
		o.admin.Get(obj)
	}
}

// Quiet ends the test unless passes over the workloads cost no request at all.
func (o *Operator) Quiet(workloads ...client.Object) {
	o.admin.T.Helper()
	o.Settle(workloads...)
	o.Take()
	o.Settle(workloads...)
	// The election lists the leases again whenever the API server has ended its watch. No pass does that.
	isElections := func(r Request) bool { return r.Match(http.MethodGet, "/v1/leases") }
	if calls := slices.DeleteFunc(o.Take().Calls(), isElections); len(calls) > 0 {
		Must(o.admin.T, Same(nil, calls))
	}
}

// QuietRestart ends the test unless a restart costs no write, and no read of a single object.
func (o *Operator) QuietRestart(workloads ...client.Object) {
	o.admin.T.Helper()
	o.Settle(workloads...)
	o.Restart()
	o.Settle(workloads...)

	for _, r := range o.Take() {
		info := InfoOf(&http.Request{Method: http.MethodGet, URL: &url.URL{Path: r.Path}})
		Must(o.admin.T, Expect(!r.IsWrite() && info.Name == "", "the restart cost %s", r))
	}
}
