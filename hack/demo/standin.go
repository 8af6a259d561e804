package main

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/test/capability"
)

// pace is slow enough to show the phase that waits.
const pace = 3 * time.Second

// playCapabilities stands in for the capability operators, until ctx ends. What fails is tried again in the next round.
func playCapabilities(ctx context.Context, admin client.Client) {
	_ = wait.PollUntilContextCancel(ctx, pace, false, func(ctx context.Context) (bool, error) {
		reportCreated(ctx, admin)
		return false, nil
	})
}

func reportCreated(ctx context.Context, admin client.Client) {
	for _, kind := range capability.Kinds {
		obj := capability.Object(kind)
		if admin.Get(ctx, client.ObjectKeyFromObject(obj), obj) != nil {
			continue
		}
		created, _, _ := unstructured.NestedBool(obj.Object, "status", "created")
		if !created && capability.Report(ctx, admin, kind, true) == nil {
			fmt.Printf("    (stand-in) the operator of %s reports it created\n", kind.Kind)
		}
	}
}
