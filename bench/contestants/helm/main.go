// Command helm installs the benchmark's chart many times with Helm's own action, as the operators that wrap Helm do.
// It loads the chart and asks discovery once for all installs, and waits for no pod.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"

	"golang.org/x/sync/errgroup"
	"helm.sh/helm/v4/pkg/action"
	helm "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/kube"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/rest"
)

func main() {
	cluster := genericclioptions.NewConfigFlags(true)
	flag.StringVar(cluster.KubeConfig, "kubeconfig", "", "the cluster")
	workers, releases := flag.Int("workers", 8, "installs at once"), flag.Int("releases", 0, "how many to install")
	flag.Parse()
	cacheDir, err := os.MkdirTemp("bin/bench", "discovery")
	if err != nil {
		log.Fatal(err)
	}
	cluster.CacheDir = &cacheDir
	cluster.WrapConfigFn = func(config *rest.Config) *rest.Config {
		config.QPS = -1
		return config
	}
	if err := installAll(cluster, *workers, *releases); err != nil {
		log.Fatal(err)
	}

	// The benchmark reads what the process has used, and then ends it.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	<-ctx.Done()
}

func installAll(cluster genericclioptions.RESTClientGetter, workers, releases int) error {
	chart, err := loader.Load("bench/chart/site")
	if err != nil {
		return err
	}
	var group errgroup.Group
	for worker := range workers {
		group.Go(func() error {
			// A Configuration keeps the cluster's capabilities, and is not for concurrent use.
			config := action.NewConfiguration()
			err := config.Init(cluster, metav1.NamespaceDefault, "secret")
			for i := worker; i < releases && err == nil; i += workers {
				err = install(config, chart, fmt.Sprint("site-", i))
			}
			return err
		})
	}
	return group.Wait()
}

func install(config *action.Configuration, chart *helm.Chart, name string) error {
	install := action.NewInstall(config)
	install.ReleaseName, install.Namespace, install.WaitStrategy = name, metav1.NamespaceDefault, kube.HookOnlyStrategy
	_, err := install.Run(chart, map[string]any{"message": "hello"})
	return err
}
