// Command kind is phaseline with two more modules, each of which has Bundle as a kind written in Go.
package main

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/bench/bundle"
	"github.com/phaseline/phaseline/controllers"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

type (
	base    = phaseline.Base[*bundle.Bundle]
	request = phaseline.Request[*bundle.Bundle]
)

type configMaps struct{ base }

func (configMaps) Render(_ context.Context, req *request) (desired phaseline.Desired, _ error) {
	for _, configMap := range req.Object.ConfigMaps() {
		desired.Children = append(desired.Children, phaseline.Child{Object: configMap})
	}
	return desired, nil
}

type app struct{ base }

func (app) Render(_ context.Context, req *request) (phaseline.Desired, error) {
	secret, service, deployment := req.Object.App()
	// No contestant waits for pods.
	exists := func(*unstructured.Unstructured) error { return nil }
	children := []phaseline.Child{{Object: secret}, {Object: service}, {Object: deployment, Ready: exists}}
	return phaseline.Desired{Children: children}, nil
}

func moduleOf(name string, w phaseline.Workload[*bundle.Bundle], kinds ...schema.GroupVersionKind) phaseline.Module {
	return phaseline.Module{Name: name, AddToScheme: bundle.AddToScheme, Controllers: func() []phaseline.Controller {
		kind := phaseline.Kind[*bundle.Bundle]{Name: name, Workload: w, ChildKinds: kinds}
		return []phaseline.Controller{phaseline.NewReconciler(kind)}
	}}
}

func main() {
	// The built-in modules are linked too, so that memory is that of the real program.
	var modules []phaseline.Module
	for _, m := range controllers.Modules {
		modules = append(modules, phaseline.Module(m))
	}
	modules = append(modules,
		moduleOf("bench", configMaps{}, schema.GroupVersionKind{Version: "v1", Kind: "ConfigMap"}),
		moduleOf("apps", app{}, bundle.AppKinds...))
	phaseline.Main("phaseline", modules...)
}
