package controlplane

import (
	"os"
	"path/filepath"
)

// RestartAPIServer stops the API server, and returns when another has started at its address.
func (c *ControlPlane) RestartAPIServer() error {
	server, kept := c.env.ControlPlane.APIServer, filepath.Join(c.Dir, "certificates")
	// Stopping removes the certificates, which the clients know.
	if server.CertDir != kept {
		if err := os.CopyFS(kept, os.DirFS(server.CertDir)); err != nil {
			return err
		}
	}
	// One that takes too long is killed, which is an error but the end all the same.
	_ = server.Stop()
	server.CertDir = kept
	return server.Start()
}
