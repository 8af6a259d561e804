package cli

import (
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/cli/kubeconfig"
)

// clusterReader is a client for a command that may run for long.
type clusterReader struct {
	client.Client
	config *rest.Config
}

func newClusterReader(cluster *kubeconfig.Flags) (*clusterReader, error) {
	config, err := cluster.Config()
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	config.Timeout = kubeconfig.RequestTimeout
	silenceLibraries()
	r := &clusterReader{config: config}
	return r, r.connect()
}

func (r *clusterReader) connect() error {
	fresh, err := client.New(r.config, client.Options{})
	if err == nil {
		r.Client = fresh
	}
	return err
}

// readFrom tries once more after a 404. The client remembers what the cluster served, and a kind may have gone since.
func readFrom[T any](r *clusterReader, read func(client.Client) (T, error)) (T, error) {
	found, err := read(r.Client)
	if !apierrors.IsNotFound(err) {
		return found, err
	}
	if err := r.connect(); err != nil {
		return found, err
	}
	return read(r.Client)
}
