package workload

import "context"

// KeepNotes stores notes beside the generated values, which from then on stay until the workload is cleaned up.
func (p *Pass) KeepNotes(ctx context.Context, notes map[string]string) error {
	if len(notes) == 0 {
		return nil
	}
	p.values.finalizer = p.reconciler.finalizer()
	return p.values.conclude(ctx, p.values.keeper.SetNotes(p.values.sources(ctx), notes))
}

// SetNote is KeepNotes for a render. Its note is stored before any child is written, and goes with the values.
func (r *Request) SetNote(ctx context.Context, name, value string) error {
	return r.values.conclude(ctx, r.values.keeper.SetNotes(r.values.sources(ctx), map[string]string{name: value}))
}

// Note returns what is stored under a name. It is masked like the value of a Secret.
func (r *Request) Note(ctx context.Context, name string) (value string, found bool, err error) {
	value, found, err = r.values.keeper.Note(r.values.sources(ctx), name)
	if err != nil {
		return "", false, r.values.conclude(ctx, err)
	}
	r.Secrets.LearnDerived(value)
	return value, found, nil
}

// RestoredNote returns a note that has come back from a backup, or "". Unlike Note, it never has that of an earlier
// object of the same name, and it masks nothing.
func (p *Pass) RestoredNote(ctx context.Context, name string) (string, error) {
	value, _, err := p.values.keeper.Note(p.values.sources(ctx), name)
	if err != nil {
		return "", p.values.conclude(ctx, err)
	}
	if !p.values.wasRestored {
		return "", nil
	}
	return value, nil
}

// NotesWereRestored reports, once a note has been read, whether they have come back from a backup.
func (r *Request) NotesWereRestored() bool { return r.values.wasRestored }
