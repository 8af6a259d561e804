package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/bench/bundle"
)

const newMessage = "goodbye"

// tryRealistic brings up Bundles of a Deployment, a Service and a Secret, and then changes all three of each.
func tryRealistic(ctx context.Context) ([]target, error) {
	updatesOf := map[string][]result{}
	created, err := runRace(ctx, ofApps(), func(cl *cluster, c contestant) (result, error) {
		p, created, err := cl.launch(ctx, c, *workloads)
		if err == nil {
			err = cl.checkApps(ctx, message)
		}
		if err != nil {
			return created, err
		}
		updated, err := cl.measure(ctx, &p, func() error { return cl.updateApps(ctx) })
		if err != nil {
			return created, err
		}
		log.Printf("%s, the update: %s", c.name, updated)
		updatesOf[c.name] = append(updatesOf[c.name], updated)
		return created, errors.Join(p.end(), cl.checkApps(ctx, newMessage))
	})

	var updated race
	for _, s := range created {
		updated = append(updated, &series{s.contestant, updatesOf[s.name]})
	}
	created.print(fmt.Sprintf("%d workloads of a Deployment, a Service and a Secret", *workloads))
	updated.print("An update of them all, with the edits of the workloads")
	return slices.Concat(
		created.over(plain, seconds, "Realistic children: time over the plain loop's", 1),
		updated.over(plain, seconds, "Their update: time over the plain loop's", 1),
	), err
}

// updateApps edits all Bundles, and waits until all their children have followed.
func (cl *cluster) updateApps(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, kind := range bundle.AppKinds {
		changes, err := cl.watch(ctx, metadataList(kind))
		if err != nil {
			return err
		}
		defer changes.Stop()
		group.Go(func() error {
			done := sets.New[string]()
			return until(ctx, changes, func(obj *metav1.PartialObjectMetadata) bool {
				return obj.Labels[bundle.Key] == newMessage && done.Insert(obj.Name).Len() == *workloads
			})
		})
	}
	edit := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec": {"message": %q}}`, newMessage))
	group.Go(func() error {
		return inParallel(*workloads, func(i int) error { return cl.client.Patch(ctx, newBundle(i), edit) })
	})
	return group.Wait()
}

func metadataList(kind schema.GroupVersionKind) *metav1.PartialObjectMetadataList {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	return list
}

func (cl *cluster) checkApps(ctx context.Context, message string) error {
	for _, kind := range bundle.AppKinds {
		list := metadataList(kind)
		if err := cl.client.List(ctx, list, client.MatchingLabels{bundle.Key: message}); err != nil {
			return err
		}
		if len(list.Items) != *workloads {
			return fmt.Errorf("%d of the kind %s say %q, of %d", len(list.Items), kind.Kind, message, *workloads)
		}
	}
	return nil
}
