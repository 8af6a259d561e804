package main

import (
	"slices"
)

// contestant is a program that brings Bundles up. make bench builds them all.
type contestant struct {
	name, title string
	program     string
	flags       []string
	// module is set for phaseline.
	module string
	// manifest, if set, is applied before it starts.
	manifest string
}

var (
	floor = contestant{name: "floor", title: "bare client (the floor)", program: "bin/bench/floor"}
	plain = contestant{name: "plain", title: "CreateOrUpdate", program: "bin/bench/plain"}
	flux  = contestant{name: "flux", title: "fluxcd/pkg/ssa", program: "bin/bench/flux"}
	stock = contestant{name: "stock", title: "operator-builder-tools", program: "bin/bench/stock"}

	asKind     = contestant{name: "kind", title: "phaseline, a kind in Go", program: "bin/bench/kind", module: "bench"}
	asTemplate = contestant{
		name: "template", title: "phaseline, a Template", program: "bin/phaseline",
		module: "templates", manifest: "contestants/template.yaml",
	}
)

// ofApps returns the plain loop, the kind and the Template for the realistic children of a Bundle.
func ofApps() []contestant {
	loop, kind, template := plain, asKind, asTemplate
	loop.flags, kind.module, template.manifest = []string{"--apps"}, "apps", "contestants/apps.yaml"
	return []contestant{loop, kind, template}
}

// among returns those that the flag -only selects.
func among(all ...contestant) []contestant {
	return slices.DeleteFunc(slices.Clone(all), func(c contestant) bool { return !only.MatchString(c.name) })
}
