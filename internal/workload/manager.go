package workload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/lease"
	"github.com/phaseline/phaseline/internal/engine/metrics"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/template/catalog"
)

// Manager is controller-runtime's manager with what all Reconcilers share.
type Manager struct {
	manager.Manager
	Limits
	Operator child.Operator
	Cluster  *cluster.Cluster
	Schemas  *catalog.CRDReconciler
	// Leadership is that of one module.
	Leadership *lease.Leadership
	// Rollouts gives the workloads of that module their turns.
	Rollouts *rollout.Coordinator
	// Shard, if set, limits all kinds to its workloads.
	Shard *child.Shard
	// Namespace, if set, limits the kinds that are Confinable to the workloads in it.
	Namespace string
	// ValuesNamespace is where generated values are stored, unless that is the Namespace of the Operator.
	ValuesNamespace string
	// Flags has those of the program that can change a render.
	Flags string
	// Simulation is set in a plan.
	Simulation *Simulation

	// names has those of the controllers. Two of one name would prune each other's children.
	names *sync.Map
	// kinds has the *Kind of each schema.GroupKind that is the program's own.
	kinds *sync.Map
	// isAdded is set in somebody else's manager, whose program has none of our commands.
	isAdded bool
}

// Limits bound the work of each controller.
type Limits struct {
	// Workers is the number of workloads that are reconciled at once.
	Workers int
	// PassTimeout ends a pass that takes longer. It counts as a failure.
	PassTimeout time.Duration
	// Resync is the time after which a workload is reconciled although nothing requeued it. Zero leaves it to the kind.
	Resync time.Duration
	// SchemaAge is how long the schemas of kinds without a CRD are kept.
	SchemaAge time.Duration
	// DeletionPatience, if set, replaces the time after which a deletion that has not finished is warned of.
	DeletionPatience time.Duration
	// Rollout is how long the workloads of a stage are watched.
	Rollout rollout.Timing
}

// DefaultLimits are the limits that flags start from.
var DefaultLimits = Limits{
	Workers: 8, PassTimeout: 2 * time.Minute, SchemaAge: 15 * time.Minute,
	Rollout: rollout.Timing{Soak: 10 * time.Second, Deadline: 10 * time.Minute},
}

// NewManager adds the engine to a manager.
func NewManager(mgr manager.Manager, operator child.Operator, limits Limits, shard *child.Shard) (*Manager, error) {
	c, err := cluster.New(mgr.GetConfig(), mgr.GetHTTPClient(), mgr.GetScheme(), mgr.GetLogger().WithName("cluster"))
	if err != nil {
		return nil, err
	}
	c.Selection = selectionOf(operator, shard)
	showWatches := evenOnStandby(func(ctx context.Context) { context.AfterFunc(ctx, metrics.ShowWatches(c)) })
	return &Manager{
		Manager: mgr, Limits: limits, Operator: operator, Shard: shard, names: &sync.Map{}, kinds: &sync.Map{},
		Rollouts: rollout.NewCoordinator(limits.Rollout),
		Cluster:  c, Schemas: catalog.NewCRDReconciler(c, limits.SchemaAge), Leadership: lease.Unopposed(),
	}, errors.Join(mgr.Add(c), mgr.Add(showWatches))
}

// ForModule returns a Manager that shares the caches of m, and whose controllers work only in the terms of leadership.
func (m *Manager) ForModule(mgr manager.Manager, leadership *lease.Leadership) *Manager {
	own := *m
	own.Manager, own.Leadership, own.Rollouts = mgr, leadership, rollout.NewCoordinator(m.Rollout)
	return &own
}

func (m *Manager) howToInstallCRDs() string {
	if m.isAdded {
		return ""
	}
	return " with: " + m.Operator.String() + " crds --apply"
}

// ManagerFor returns the engine of a manager.
func ManagerFor(mgr manager.Manager) (*Manager, error) {
	if engine, ok := mgr.(*Manager); ok {
		return engine, nil
	}
	return nil, errors.New("this manager does not know the operator's name; hand the controller to phaseline.Add")
}

// engines has the engine of each manager that is somebody else's, until that stops.
var engines sync.Map

// AddEngine returns the engine in somebody else's manager, and adds one at first. All its kinds share the caches.
func AddEngine(mgr manager.Manager, operator child.Operator) (*Manager, error) {
	known, _ := engines.LoadOrStore(mgr, sync.OnceValues(func() (*Manager, error) {
		engine, err := NewManager(mgr, operator, DefaultLimits, nil)
		if err != nil {
			return nil, err
		}
		engine.isAdded = true
		engine.ValuesNamespace = cmp.Or(os.Getenv("POD_NAMESPACE"), podNamespace())
		engine.Flags = fmt.Sprint(os.Args[1:])
		return engine, mgr.Add(evenOnStandby(func(ctx context.Context) {
			context.AfterFunc(ctx, func() { engines.Delete(mgr) })
		}))
	}))
	load, _ := known.(func() (*Manager, error))
	engine, err := load()
	if err == nil && engine.Operator != operator {
		return nil, fmt.Errorf("this manager runs the operator %s, and cannot also be %s", engine.Operator, operator)
	}
	return engine, err
}

// podNamespace returns the namespace of the pod that the process runs in, or "".
func podNamespace() string {
	// Outside a pod there is no such file.
	namespace, _ := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
	return string(namespace)
}
