// Package readiness judges whether an object is ready, from the object alone.
package readiness

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/phaseline/phaseline/internal/object"
	"github.com/phaseline/phaseline/internal/outcome"
)

// Rule returns nil for an object that is ready, and otherwise Progressing or Failed.
type Rule func(*unstructured.Unstructured) error

// Progressing is the verdict on an object that may yet become ready.
func Progressing(format string, args ...any) error {
	return outcome.Wait(outcome.ReasonProgressing, format, args...)
}

// Failed is the verdict on an object that will not become ready by itself.
func Failed(format string, args ...any) error {
	return outcome.Stall(outcome.ReasonChildFailed, format, args...)
}

// Check judges obj by the rule, or by the usual rule for its kind if that is nil. The error names obj.
func Check(obj *unstructured.Unstructured, rule Rule) error {
	ref := object.RefTo(obj)
	if obj.GetDeletionTimestamp() != nil {
		return Terminating(ref.ID)
	}
	if rule == nil {
		rule = stricterRules[ref.GroupKind()]
	}
	if rule == nil {
		rule = byConvention
	}
	if err := rule(obj); err != nil {
		return fmt.Errorf("%s is not ready: %w", ref, err)
	}
	return nil
}

// Terminating is the verdict on an object that is on its way out.
func Terminating(id object.ID) error {
	return outcome.Wait(outcome.ReasonTerminating, "%s is terminating", id)
}

// Typed makes a Rule of a function that takes the object as a struct.
func Typed[T any](judge func(*T) error) Rule {
	return func(obj *unstructured.Unstructured) error {
		typed := new(T)
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, typed); err != nil {
			return Failed("it cannot be decoded: %v", err)
		}
		return judge(typed)
	}
}

// Exists is the rule for an object that has nothing to report.
func Exists(*unstructured.Unstructured) error { return nil }

// byConvention asks kstatus, which knows the built-in kinds and the standard conditions.
func byConvention(obj *unstructured.Unstructured) error {
	result, err := status.Compute(obj)
	switch {
	case err != nil:
		return Failed("its status cannot be read: %v", err)
	case result.Status == status.CurrentStatus:
		return nil
	case result.Status == status.FailedStatus:
		return Failed("%s", result.Message)
	default:
		return Progressing("%s", result.Message)
	}
}
