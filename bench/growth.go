package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"log"
	"slices"
	"strings"
	"sync/atomic"
	"text/template"
	"time"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/manifest"
)

// growth is a load that is measured at one and at ten times its size. Its file in the folder growth has a template for
// what is there before the operator starts ("given"), for the load, and for one event. Each is applied as it renders.
type growth struct {
	name, title string
	contestant
	size int
	// The load is done when perUnit times its size of the objects of a kind have a value at a GJSON path.
	kind    schema.GroupVersionKind
	path    string
	perUnit int
	// putsOff is how long the operator may leave some of the load's work for later.
	putsOff time.Duration
	// serve starts what the operator calls.
	serve func(*growthRun) (stop func(), err error)
	// targets adds those that are particular to the load.
	targets func(large *growthRun) []target
}

// growthRun is one size of a growth.
type growthRun struct {
	Size, Event int
	URL         string
	flags       []string
	downloads   atomic.Int64

	loadSeconds, eventSeconds, peakMiB float64
}

// events is how many are averaged, since one costs a few milliseconds.
const events = 10

func growthTrials() (trials []trial) {
	for _, g := range growths {
		trials = append(trials, trial{"growth-" + g.name, inRounds(g.try)})
	}
	return trials
}

func (g growth) try(ctx context.Context) ([]target, error) {
	small, large := &growthRun{Size: g.size}, &growthRun{Size: 10 * g.size}
	for _, run := range []*growthRun{small, large} {
		if err := inCluster(ctx, func(cl *cluster) error { return g.measure(ctx, cl, run) }); err != nil {
			return nil, err
		}
		log.Printf("%s, size %d: %.2f s of CPU, %.1f ms for one event, %.0f MiB",
			g.name, run.Size, run.loadSeconds, 1000*run.eventSeconds, run.peakMiB)
	}
	targets := []target{
		{"Ten times the load: times the CPU", g.title, sample{large.loadSeconds / small.loadSeconds}, 12},
		{"Ten times the load: times the CPU of one event", g.title, sample{large.eventSeconds / small.eventSeconds}, 2},
	}
	if g.targets != nil {
		targets = append(targets, g.targets(large)...)
	}
	return targets, nil
}

func (g growth) measure(ctx context.Context, cl *cluster, run *growthRun) error {
	if g.serve != nil {
		stop, err := g.serve(run)
		if err != nil {
			return err
		}
		defer stop()
	}
	if err := cl.installProject(ctx, g.contestant); err != nil {
		return err
	}
	if err := errors.Join(g.apply(ctx, cl, run, "given"), cl.AwaitCRDs(ctx)); err != nil {
		return err
	}
	p, err := cl.start(ctx, g.contestant, run.flags...)
	if err != nil {
		return err
	}

	_, startErr := p.cpuOf(ctx, func() error { return p.awaitPasses(ctx, 0) })
	run.loadSeconds, err = p.cpuOf(ctx, func() error {
		if err := g.apply(ctx, cl, run, "load"); err != nil {
			return err
		}
		if err := g.awaitDone(ctx, cl, run.Size*g.perUnit); err != nil || g.putsOff == 0 {
			return err
		}
		return p.awaitRest(ctx, g.putsOff)
	})
	if err := cmp.Or(startErr, err); err != nil {
		return err
	}
	run.eventSeconds, err = p.cpuOf(ctx, func() (err error) {
		for run.Event = 0; run.Event < events && err == nil; run.Event++ {
			err = errors.Join(g.apply(ctx, cl, run, "event"), p.awaitRest(ctx, shortRest))
		}
		return err
	})
	run.eventSeconds /= events
	used, usageErr := p.usage()
	run.peakMiB = used.peakMiB
	return errors.Join(err, usageErr, p.end())
}

func (g growth) apply(ctx context.Context, cl *cluster, run *growthRun, part string) error {
	// The other braces belong to the Templates in these files.
	parts, err := template.New("").Delims("((", "))").Funcs(template.FuncMap{"repeat": strings.Repeat}).
		ParseFiles("bench/growth/" + g.name + ".yaml")
	var text bytes.Buffer
	if err == nil {
		err = parts.ExecuteTemplate(&text, part, run)
	}
	if err != nil {
		return err
	}
	objects, err := manifest.Objects(&text)
	if err != nil {
		return err
	}
	return inParallel(len(objects), func(i int) error {
		return cl.client.Apply(ctx, client.ApplyConfigurationFromUnstructured(objects[i]), client.FieldOwner("bench"))
	})
}

func (g growth) awaitDone(ctx context.Context, cl *cluster, count int) error {
	return wait.PollUntilContextTimeout(ctx, time.Second, timeout, false, func(ctx context.Context) (bool, error) {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(g.kind)
		if err := cl.client.List(ctx, list); err != nil {
			return false, err
		}
		done := slices.DeleteFunc(list.Items, func(obj unstructured.Unstructured) bool {
			encoded, _ := obj.MarshalJSON() // It has just been decoded.
			return !gjson.GetBytes(encoded, g.path).Exists()
		})
		return len(done) >= count, nil
	})
}
