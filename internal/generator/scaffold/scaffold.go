// Package scaffold writes a project's files: its first ones, and those of its kinds, which come of a workload config
// with marked manifests, or of types in Go.
//
// Each function that returns Changes checks everything and writes nothing. Its result depends only on the input and
// the project, so unchanged input changes no byte.
package scaffold

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/internal/generator/project"
	"github.com/phaseline/phaseline/internal/kube/diagnostic"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/operator/module"
)

// Options describe one run.
type Options struct {
	project.Project
	// Config is the workload config of a standalone workload or a collection.
	Config string
	// Modules are those of this build. They count only in a checkout of phaseline.
	Modules module.Set
	// Lenient makes warnings of markers that have an unknown name or argument.
	Lenient bool
	// Force allows replacing a kind that was generated otherwise, and a file that was edited.
	Force bool
}

type run struct {
	Options
	problems  *diagnostic.List
	bytesRead int

	// workloads starts with the one that Config describes.
	workloads []*workload
	// configs are the files that the workloads come from, by their real paths.
	configs map[string]bool
	// incomplete is set if a component could not be read, so that its name may seem unknown.
	incomplete bool

	handWritten handWritten
	installed   []*installed
	// plurals and scope describe the children's kinds without a cluster.
	plurals map[schema.GroupKind]string
	scope   object.Scope
}

func newRun(options Options, problems *diagnostic.List) (r *run, err error) {
	r = &run{Options: options, problems: problems, configs: map[string]bool{}}
	if r.IsFramework {
		r.handWritten, err = handWrittenKinds(r.Modules)
	}
	if err == nil {
		r.installed, err = r.findInstalled()
	}
	return r, err
}

// Diff returns what has to change for the kinds of a workload config, or nothing if it adds an error to problems.
func Diff(options Options, problems *diagnostic.List) (Changes, error) {
	r, err := newRun(options, problems)
	if err != nil {
		return nil, err
	}
	if err := r.readConfigs(); err != nil || len(r.workloads) == 0 {
		return nil, err
	}

	r.readManifests()
	r.readCharts()
	r.declareFields()
	r.learnKinds()
	retired := r.placeAmongInstalled()
	for _, w := range r.workloads {
		r.checkObjects(w)
		r.checkOrder(w)
		hooks := r.readHooks(w)
		r.checkHookNames(hooks)
		w.rules = mergeRules(slices.Concat(
			r.ownRules(w), r.grantedRules(w), r.bindRules(w), r.chartRules(w), r.markedRules(hooks)))
	}
	// What is faulty already would have the expressions and the CRD seem so too.
	for _, step := range []func(*workload){r.checkFormulas, func(w *workload) { r.makeCRD(w, retired) }} {
		if !problems.Failed() {
			for _, w := range r.workloads {
				step(w)
			}
		}
	}
	r.checkBreaking(retired)
	if problems.Failed() {
		return nil, nil
	}

	return r.changesFor(r.files(retired))
}
