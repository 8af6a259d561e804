package upgrade

import (
	"errors"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/apis/extensions/v1alpha1"
	"github.com/phaseline/phaseline/internal/cli/plan"
	"github.com/phaseline/phaseline/internal/controlplane"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/standin"
)

// The one restart that an upgrade may bring is that of an RpaasInstance's pods, for the nginx.conf that CHANGELOG.md
// announces. It has to come as a system rollout.

// hasOlderConfig lists the recordings from before that nginx.conf.
var hasOlderConfig = []string{"v1.yaml"}

const (
	tokensFlag   = "system-rate-limit-operations"
	instanceKey  = "/registry/extensions.tsuru.io/rpaasinstances/proxies/shop"
	configPrefix = "shop-config-"
)

var shop = metav1.ObjectMeta{Namespace: "proxies", Name: "shop"}

// isOfTheRollout reports whether a planned change is the instance's new config, or the restart for it.
func isOfTheRollout(change plan.Change) bool {
	target := change.Object
	isConfig := change.Action == plan.Create && target.Kind == "ConfigMap" &&
		strings.HasPrefix(target.Name, configPrefix)
	isRestart := change.Action == plan.Update && change.Restarts && target.Kind == "Deployment" &&
		target.Name == shop.Name
	return target.Namespace == shop.Namespace && (isConfig || isRestart)
}

// checkRollout gives the instance, which has had to wait so far, its token. That has to replace its pods once, and
// change nothing else.
func checkRollout(running *operators, installed controlplane.Snapshot, recorded byKey) {
	admin, t := running.admin, running.admin.T
	t.Helper()
	instance, deployment := &v1alpha1.RpaasInstance{ObjectMeta: shop}, &appsv1.Deployment{ObjectMeta: shop}
	admin.Get(instance)
	admin.Get(deployment)
	Must(t, Mentions(admin.Run("get", "rpaas", shop.Name, "-n", shop.Namespace, "-o", "yaml"),
		"reason: RolloutWaiting", "a change from a new program"))
	Must(t, Same(nil, admin.Events(instance, corev1.EventTypeWarning)))
	before, keys, generation := served(admin, recorded), storedSince(admin, installed), deployment.Generation

	running.others.Stop()
	Must(t, running.flags.Set(tokensFlag, "1"))
	running.others.Start()
	admin.Await(deployment, func() error {
		return Expect(deployment.Generation > generation, "its pods are not replaced")
	})
	Must(t, standin.Deployment(t.Context(), admin.Client, deployment, true))
	Must(t, Mentions(admin.AwaitEvents(instance, corev1.EventTypeWarning, 1)[0], "SystemRolloutApplied",
		"configMap, nginx"))
	Eventually(t, func() error {
		return errors.Join(Same(nil, running.writesOfSomePasses()), allReady(storedSince(admin, installed)))
	})
	admin.Get(deployment)
	Must(t, Same(generation+1, deployment.Generation))

	var changed []string
	for name, fields := range served(admin, recorded) {
		if Same(before[name], fields) != nil {
			changed = append(changed, name)
		}
	}
	slices.Sort(changed)
	Must(t, Same([]string{"Deployment proxies/shop", "Nginx proxies/shop"}, changed))
	added := slices.DeleteFunc(slices.Collect(maps.Keys(storedSince(admin, installed))), func(key string) bool {
		return keys[key] != nil
	})
	Must(t, Expect(len(added) == 1 && strings.Contains(added[0], configPrefix), "the new objects are %v", added))
}
