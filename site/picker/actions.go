package picker

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"paperaudit/pipeline/library"
)

// act makes the change that a form asks for, and says what it did.
func (r request) act(ctx context.Context, lib *library.Library) ([]string, error) {
	view, err := lib.View()
	if err != nil {
		return nil, err
	}
	view.AllowNew = r.Posted.Has("new")
	switch action, name := r.Posted.Get("do"), strings.TrimSpace(r.Posted.Get("name")); action {
	case "add", "fill", "move", "remove":
		return r.assign(ctx, view, action)
	case "notes":
		return []string{"Saved the notes of " + r.BatchID() + "."}, r.saveNotes(ctx, view)
	case "stage":
		return r.stage(ctx, view)
	case "save":
		filter, err := r.filter()
		if err != nil {
			return nil, err
		}
		isOpen := r.Address.Get("query") == name
		r.Address.Set("query", name)
		if _, unknown := lib.Filter(name); unknown == nil && !isOpen {
			return nil, fmt.Errorf("there is a query %q already. Save again to replace it, or type another name", name)
		}
		return []string{fmt.Sprintf("Saved the query %q.", name)}, lib.SaveQuery(ctx, name, filter)
	case "delete":
		name = r.Address.Get("query")
		r.Address.Del("query")
		return []string{fmt.Sprintf("Deleted the query %q.", name)}, lib.DeleteQuery(ctx, name)
	default:
		return nil, fmt.Errorf("this page cannot %q", action)
	}
}

// assign changes which papers a batch has. Adding opens the batch that gained them.
func (r request) assign(ctx context.Context, view *library.View, action string) ([]string, error) {
	keys, target := r.Posted["key"], strings.TrimSpace(r.Posted.Get("to"))
	filter, err := r.filter()
	var change library.Change
	switch {
	case err != nil:
	case len(keys) == 0 && action != "fill":
		err = errors.New("tick some papers first")
	case action == "remove":
		target = r.BatchID()
		change, err = view.Remove(ctx, target, keys)
	case target == "":
		err = errors.New("name the batch that the papers go to; a new name makes a new batch")
	case action == "move":
		change, err = view.Move(ctx, r.BatchID(), target, keys)
	case action == "add":
		change, err = view.Add(ctx, target, keys, false)
	default:
		change, err = view.Fill(ctx, target, filter, library.FillOptions{})
	}
	if err != nil {
		return nil, err
	}
	if action == "move" {
		return append(change.Notes, change.Moved(r.BatchID(), target)), nil
	}
	r.Address.Set("batch", target)
	return append(change.Notes, change.Of(target)), nil
}

func (r request) saveNotes(ctx context.Context, view *library.View) error {
	batch, err := view.Batch(r.BatchID())
	if err != nil {
		return err
	}
	if now := asShown(batch.Notes); now != r.text("was") && now != r.text("notes") {
		return fmt.Errorf("the notes were changed elsewhere, and now say %q. Yours are still below: save again to replace them", now)
	}
	return view.SetNotes(ctx, batch.ID, r.text("notes"))
}

func (r request) stage(ctx context.Context, view *library.View) ([]string, error) {
	batch, err := view.Batch(r.BatchID())
	if err != nil {
		return nil, err
	}
	staged, err := view.Stage(ctx, batch, r.Posted.Has("copy"))
	return append(staged.Notes(), staged.Summary()), err
}
