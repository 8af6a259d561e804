package main

import (
	"bytes"
	"context"
	"net"
	"net/url"
	"path/filepath"
	"time"

	"k8s.io/client-go/tools/clientcmd"
)

const roundTrip = 5 * time.Millisecond

// addLatency has the contestants reach the API server through a relay that delays each direction by half a roundTrip.
func (cl *cluster) addLatency(ctx context.Context) (stop func(), _ error) {
	server, err := url.Parse(cl.Admin.Config.Host)
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.LoadFromFile(cl.kubeconfig)
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go relay(ctx, near, server.Host)
		}
	}()

	for _, entry := range config.Clusters {
		entry.Server = "https://" + listener.Addr().String()
	}
	cl.kubeconfig = filepath.Join(cl.Dir, "distant.kubeconfig")
	return func() { _ = listener.Close() }, clientcmd.WriteToFile(*config, cl.kubeconfig)
}

func relay(ctx context.Context, near net.Conn, server string) {
	far, err := new(net.Dialer).DialContext(ctx, "tcp", server)
	if err != nil {
		_ = near.Close() // The contestant reports it.
		return
	}
	go delay(far, near)
	delay(near, far)
}

// delay copies until either side ends. Later bytes do not wait for earlier ones, as on a wire.
func delay(to, from net.Conn) {
	type packet struct {
		data []byte
		due  time.Time
	}
	wire := make(chan packet, 4096)
	go func() {
		defer close(wire)
		buffer := make([]byte, 64<<10)
		for n, err := from.Read(buffer); err == nil; n, err = from.Read(buffer) {
			wire <- packet{bytes.Clone(buffer[:n]), time.Now().Add(roundTrip / 2)}
		}
	}()
	defer to.Close()
	for p := range wire {
		time.Sleep(time.Until(p.due)) //nolint:forbidigo // The delay is what is simulated.
		_, _ = to.Write(p.data)       // The other direction notices the end too.
	}
}
