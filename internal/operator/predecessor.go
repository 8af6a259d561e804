package operator

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/go-logr/logr"
	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	coordinationclient "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/phaseline/phaseline/internal/metrics"
)

const leaseCheckInterval = 2 * time.Second

// successor is the manager as a module sees it that takes the place of another operator. What needs to lead starts only
// once that operator holds no lease, since two would undo each other's writes.
type successor struct {
	manager.Manager
	module, lease string
	// own is this operator's lease, which a flag may have given the same name.
	own     types.NamespacedName
	leases  coordinationclient.LeaseInterface
	waiting sync.Once
}

func newSuccessor(mgr manager.Manager, module, lease string, options Options) (*successor, error) {
	client, err := coordinationclient.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	s := &successor{Manager: mgr, module: module, lease: lease, leases: client.Leases(metav1.NamespaceAll)}
	if options.LeaderElect {
		s.own = types.NamespacedName{Namespace: options.LeaseNamespace, Name: options.LeaseName}
	}
	return s, nil
}

func (s *successor) Add(runnable manager.Runnable) error {
	if elected, ok := runnable.(manager.LeaderElectionRunnable); ok && !elected.NeedLeaderElection() {
		return s.Manager.Add(runnable)
	}
	return s.Manager.Add(manager.RunnableFunc(func(ctx context.Context) error {
		if s.waiting.Do(func() { s.awaitVacancy(ctx) }); ctx.Err() != nil {
			return nil //nolint:nilerr // A shutdown is no failure.
		}
		return runnable.Start(ctx)
	}))
}

func (s *successor) awaitVacancy(ctx context.Context) {
	log, told := s.GetLogger().WithValues("module", s.module), ""
	// The only error is the end of ctx.
	_ = wait.PollUntilContextCancel(ctx, leaseCheckInterval, true, func(ctx context.Context) (bool, error) {
		obstacle := s.obstacle(ctx, log)
		metrics.ShowHeldBack(s.module, obstacle != "")
		switch {
		case obstacle == told || ctx.Err() != nil:
		case obstacle == "":
			log.Info("Starting the module: nobody holds lease " + s.lease + " any more")
		default:
			log.Info("Not starting the module: " + obstacle)
		}
		told = obstacle
		return obstacle == "", ctx.Err()
	})
}

// obstacle says why the module cannot start, or "".
func (s *successor) obstacle(ctx context.Context, log logr.Logger) string {
	leases, err := s.leases.List(ctx, metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, s.lease).String()})
	if apierrors.IsForbidden(err) {
		// A role that was written by hand must not cost its owner the operator.
		log.Error(err, "Cannot tell whether the operator that this module replaces is still running; starting all the same")
		return ""
	}
	if err != nil {
		return fmt.Sprintf("cannot look for lease %s: %v", s.lease, err)
	}
	for _, lease := range leases.Items {
		if isHeld(lease.Spec, time.Now()) && s.own != (types.NamespacedName{Namespace: lease.Namespace, Name: lease.Name}) {
			return fmt.Sprintf("the operator that it replaces is still running: %s holds lease %s/%s. Stop that one, and the module starts by itself",
				*lease.Spec.HolderIdentity, lease.Namespace, lease.Name)
		}
	}
	return ""
}

func isHeld(lease coordinationv1.LeaseSpec, now time.Time) bool {
	renewed := ptr.Deref(lease.RenewTime, ptr.Deref(lease.AcquireTime, metav1.MicroTime{}))
	return ptr.Deref(lease.HolderIdentity, "") != "" && now.Sub(renewed.Time) < time.Duration(ptr.Deref(lease.LeaseDurationSeconds, 0))*time.Second
}
