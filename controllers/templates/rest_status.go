package templates

import (
	"context"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	templatingv1 "github.com/phaseline/phaseline/apis/templating/v1"
	"github.com/phaseline/phaseline/internal/template/inputs"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

const lastUpdatedLayout = "2006-01-02 15:04:05.000 -0700 MST"

// statusKeys are what a reply adds to a status.
type statusKeys map[string]string

// addedTo returns a copy of status with the keys, and without those that they withhold.
func (keys statusKeys) addedTo(status map[string]string) map[string]string {
	merged := labels.Merge(status, labels.Set(keys))
	for key := range withheldKeys(keys) {
		delete(merged, key)
	}
	return merged
}

// renderStatus renders spec.update.status. A key that fails or lacks a value is left out, and so keeps its old value.
func (c *call) renderStatus(ctx context.Context, pass *restPass) (statusKeys, error) {
	inputs.SecretsOf(pass.Request).Add(c.secrets)
	render := fieldRenderer(ctx, pass, c.rest, c.response)
	templates := c.rest.Spec.Update.Status
	rendered := map[string]string{}
	var failures []string
	for _, key := range slices.Sorted(maps.Keys(templates)) {
		field := "spec.update.status." + key
		output, err := render(field, templates[key])
		switch {
		case err != nil:
			failures = append(failures, err.Error())
		case output.HasMissing():
			failures = append(failures, field+": a value is missing")
		default:
			rendered[key] = output.String()
		}
	}
	keys, err := withhold(ctx, pass, rendered)
	if err != nil {
		return nil, err
	}
	keys[templatingv1.StatusObservedGeneration] = fmt.Sprint(c.rest.Generation)
	keys[templatingv1.StatusLastError] = pass.Mask(phaseline.Summarize(failures, "; "))
	return keys, nil
}

func (restWorkload) ReportStatus(_ context.Context, pass *restPass) error {
	keys, _ := pass.Facts().(statusKeys)
	status := keys.addedTo(pass.Object.Status)
	if end := pass.Outcome(); end.IsFailure() {
		status[templatingv1.StatusLastError] = end.Message
	}
	for _, key := range []string{templatingv1.StatusLastError, templatingv1.StatusWithheld} {
		if status[key] == "" {
			delete(status, key)
		}
	}
	if !maps.Equal(status, pass.Object.Status) {
		status[templatingv1.StatusLastUpdated] = pass.Now.UTC().Format(lastUpdatedLayout)
	}
	pass.Object.Status = withReadiness(status, pass.Outcome())
	return nil
}

// withReadiness adds what kubectl get shows.
func withReadiness(status map[string]string, end phaseline.Outcome) map[string]string {
	ready, reason := metav1.ConditionFalse, end.Reason
	switch {
	case end.State != phaseline.Done:
	case status[templatingv1.StatusLastError] != "":
		// The call is not made again, so only the status remembers that its reply could not be rendered.
		reason = phaseline.ReasonRenderFailed
	default:
		ready = metav1.ConditionTrue
	}
	status[templatingv1.StatusReady], status[templatingv1.StatusReason] = string(ready), reason
	return status
}
