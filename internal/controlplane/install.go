package controlplane

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// Install applies config/default and waits for its CRDs.
func (c *ControlPlane) Install(ctx context.Context) error {
	root, err := RepositoryRoot()
	if err != nil {
		return err
	}
	return c.install(ctx, filepath.Join(root, "config", "default"))
}

// InstallOnly is Install for some of config/components. It spares the API server the other modules' CRDs.
func (c *ControlPlane) InstallOnly(ctx context.Context, components ...string) error {
	root, err := RepositoryRoot()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(c.Dir, "install-")
	if err != nil {
		return err
	}
	text := "resources: [config/rbac, config/manager]\ncomponents: [config/components/" + strings.Join(components, ", config/components/") + "]\n"
	// Kustomize takes no absolute paths.
	err = errors.Join(os.Symlink(filepath.Join(root, "config"), filepath.Join(dir, "config")), os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte(text), 0o600))
	if err != nil {
		return err
	}
	return c.install(ctx, dir)
}

func (c *ControlPlane) install(ctx context.Context, kustomization string) error {
	if _, err := c.Kubectl(ctx, "apply", "--server-side", "--force-conflicts", "--validate=false", "-k", kustomization); err != nil {
		return err
	}
	return c.AwaitCRDs(ctx)
}

// AwaitCRDs waits until all CRDs are established.
func (c *ControlPlane) AwaitCRDs(ctx context.Context) error {
	_, err := c.Kubectl(ctx, "wait", "crd", "--all", `--for=jsonpath={.status.conditions[?(@.type=="Established")].status}=True`)
	return err
}
