// Package kubeerr has the errors of the cache and the client that are no failures. The engine turns them into outcomes.
package kubeerr

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Use these with errors.Is.
var (
	ErrNotServed = errors.New("the cluster does not serve the kind")
	ErrOutdated  = errors.New("the cache is behind the cluster")
	ErrQueued    = errors.New("the write is queued")
)

// NotServed returns an ErrNotServed that names the kind.
func NotServed(gvk schema.GroupVersionKind) error {
	return detailed{ErrNotServed, fmt.Sprintf("the cluster does not serve kind %s in %s", gvk.Kind, gvk.GroupVersion())}
}

// IgnoreNotServed returns nil for an ErrNotServed, and any other error as it is.
func IgnoreNotServed(err error) error {
	if errors.Is(err, ErrNotServed) {
		return nil
	}
	return err
}

// Outdated returns an ErrOutdated with its own message.
func Outdated(format string, args ...any) error {
	return detailed{ErrOutdated, fmt.Sprintf(format, args...)}
}

// Queued returns an ErrQueued with its own message.
func Queued(format string, args ...any) error {
	return detailed{ErrQueued, fmt.Sprintf(format, args...)}
}

type detailed struct {
	cause   error
	message string
}

func (e detailed) Error() string        { return e.message }
func (e detailed) Is(target error) bool { return target == e.cause }
