package chart

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/phaseline/phaseline/apis/status"
	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/engine/rollout"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/operator/module"
	"github.com/phaseline/phaseline/test/rollouts"
)

// release replaces the operator with one whose chart has another default image.
func (c *cluster) release(image string) {
	c.T.Helper()
	file, err := os.ReadFile(filepath.Join(project, kindDir, "bundle.yaml"))
	Must(c.T, err)
	bundle, err := chart.ParseBundle(file)
	Must(c.T, err)
	repository, tag, _ := strings.Cut(image, ":")
	edit := strings.NewReplacer("repository: shop", "repository: "+repository, `tag: "2.1"`, "tag: "+tag)
	for i, f := range bundle.Files {
		bundle.Files[i].Data = []byte(edit.Replace(string(f.Data)))
	}
	file, err = yaml.Marshal(bundle)
	Must(c.T, err)
	c.Stop()
	c.Modules = module.SetOf(kindOf(file))
	c.Start()
}

func TestABadChartReachesOneReleaseOfTwelve(t *testing.T) {
	c := start(t, "fleet")
	c.release(rollouts.First)
	for n := range rollouts.Size {
		shop := c.shop(`{}`)
		shop.SetName(fmt.Sprintf("shop-%02d", n))
		c.Create(shop)
	}
	fleet := &rollouts.Fleet{
		Admin: c.Admin, Namespace: c.name, Input: Namespace(operatorName + "-system"),
		Reporting: []schema.GroupVersionKind{shopKind}, Change: c.release, Kill: c.Restart,
	}
	fleet.Check()
}

func TestTheHooksOfANewChartWaitForTheirTurn(t *testing.T) {
	c := start(t, "turn")
	c.release(rollouts.First)
	playAll(t)
	first, second := c.shop(`{hooks: {enabled: true}}`), c.shop(`{hooks: {enabled: true}}`)
	second.SetName("second")
	c.Create(first, second)
	c.awaitReady(first)
	c.awaitReady(second)
	newHooks := func() int {
		return strings.Count(c.Run("get", "jobs", "-n", c.name, "-o", "jsonpath={..image}"), "shop:good")
	}

	fleet := &rollouts.Fleet{
		Admin: c.Admin, Namespace: c.name, Input: Namespace(operatorName + "-system"),
		Reporting: []schema.GroupVersionKind{shopKind},
	}
	fleet.Annotate(rollout.PausedAnnotation, "true")
	c.release(rollouts.Good)
	fleet.AwaitCounts(status.RolloutPaused, 0, 2, 0)
	c.Settle(first, second)
	Must(t, Same(0, newHooks()))
	c.awaitReady(first)

	fleet.Annotate(rollout.PausedAnnotation, "")
	fleet.AwaitImage(rollouts.Good, 2)
	fleet.AwaitCalm()
	// Each has run its backup and its migration.
	Must(t, Same(4, newHooks()))
}
