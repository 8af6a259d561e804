// Command demo runs the operator and the samples on a throw-away local control plane. Start it with make demo.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/controllers"
	"github.com/phaseline/phaseline/internal/controlplane"
	"github.com/phaseline/phaseline/internal/generator/demo"
	"github.com/phaseline/phaseline/internal/standin"
	"github.com/phaseline/phaseline/test/dnsserver"
)

func main() {
	operator := flag.String("operator", "bin/phaseline", "the operator's binary")
	exit := flag.Bool("exit", false, "clean up and exit once the samples are ready")
	flag.Parse()

	dns, err := dnsserver.Start()
	if err == nil {
		script := func(ctx context.Context, d *demo.Demo) (string, error) { return suggestions, show(ctx, d, dns) }
		err = errors.Join(demo.Run(*operator, *exit, script), dns.Stop())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

const suggestions = `  kubectl describe platformconfig
  kubectl delete serviceaccount -n tbd-operators-system identity-operator-controller-manager   # it comes back
  kubectl label namespace default team=red && kubectl get configmaps --watch                   # it gets stocked
  phaseline namespace reserve                                                                  # one for you
  kubectl get configmaps -l instance=shop -o jsonpath='{.items[0].data.nginx\.conf}'           # a rendered nginx.conf
`

func show(ctx context.Context, d *demo.Demo, dns *dnsserver.Server) error {
	if err := startOperators(ctx, d, dns.Address); err != nil {
		return err
	}
	if err := showSamples(ctx, d.ControlPlane); err != nil {
		return err
	}
	return showACL(ctx, d.ControlPlane, dns)
}

func startOperators(ctx context.Context, d *demo.Demo, dnsServer string) error {
	demo.Step("Installing the CRDs and RBAC: kubectl apply -k config/default")
	if err := d.Install(ctx); err != nil {
		return err
	}
	if err := d.StartControllers(); err != nil {
		return err
	}

	demo.Step("Starting the two operators of that install, each with its own service account's rights")
	others := slices.DeleteFunc(controllers.Modules.Names(), func(name string) bool { return name == "templates" })
	accounts := map[string][]string{controlplane.TemplatesAccount: {"templates"}, controlplane.OperatorAccount: others}
	for user, modules := range accounts {
		account, err := d.AddUser(user)
		if err != nil {
			return err
		}
		err = d.StartOperator(account, "--modules", strings.Join(modules, ","), "--internal-api-address", "0",
			"--acl-dns-server", dnsServer, "--acl-dns-refresh", "2s", "--tsuru-api-address=", "--acl-api-address=")
		if err != nil {
			return err
		}
	}
	return nil
}

func showSamples(ctx context.Context, plane *controlplane.ControlPlane) error {
	scheme, schemeErr := controllers.Modules.Scheme()
	admin, clientErr := client.New(plane.Admin.Config, client.Options{Scheme: scheme})
	root, rootErr := controlplane.RepositoryRoot()
	if err := cmp.Or(schemeErr, clientErr, rootErr); err != nil {
		return err
	}

	demo.Step("Applying the samples: kubectl apply -k config/samples")
	fmt.Println("    There is no node, so no pod runs: the demo stands in for the pods and the capability operators.")
	if _, err := plane.Kubectl(ctx, "apply", "-k", filepath.Join(root, "config", "samples")); err != nil {
		return err
	}
	go func() { _ = (&standin.All{}).Run(ctx, plane.Admin.Config) }() // Without it, the status says what waits.
	go playCapabilities(ctx, admin)
	if err := followPhases(ctx, admin); err != nil {
		return err
	}
	return showListings(ctx, plane, samplesAtWork...)
}
