package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"motjuste/models"
	"motjuste/server/servertest"
)

// A marker is a place in a script's file, written ⟨name⟩ there and @name in the script.
type marker struct {
	file   string
	offset int
}

var markerSyntax = regexp.MustCompile(`⟨([\w-]+)⟩`)

// takeMarkers removes the markers from the files in a folder.
func takeMarkers(root string) (map[string]marker, error) {
	markers := map[string]marker{}
	return markers, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(root, name))
		if err != nil || !markerSyntax.Match(text) {
			return err
		}
		for at := markerSyntax.FindSubmatchIndex(text); at != nil; at = markerSyntax.FindSubmatchIndex(text) {
			markers["@"+string(text[at[2]:at[3]])] = marker{name, at[0]}
			text = slices.Delete(text, at[0], at[1])
		}
		return os.WriteFile(filepath.Join(root, name), text, 0o600)
	})
}

type sessionKey struct{}

// A session is a script's editor, which starts `motjuste serve` when it is first needed.
type session struct {
	*testscript.TestScript
	*servertest.Editor
	markers     map[string]marker
	environment *[]string

	answer json.RawMessage // of the last request
	about  string          // the file that it named
}

// editorCommands are described in testdata/README.md.
var editorCommands = map[string]func(*testscript.TestScript, bool, []string){
	"initialize": editorCommand((*session).initialize),
	"open":       editorCommand((*session).open),
	"type":       editorCommand((*session).replace),
	"save":       editorCommand(func(s *session, args []string) error { return cmp.Or(s.Save(args[0]), s.Ready()) }),
	"close":      editorCommand(func(s *session, args []string) error { return s.Close(args[0]) }),
	"show":       editorCommand(func(s *session, args []string) error { return s.print(s.Text(args[0])) }),
	"ask":        editorCommand((*session).ask),
	"until":      editorCommand((*session).until),
	"run":        editorCommand((*session).run),
	"pick":       editorCommand((*session).pick),
	"pushed":     editorCommand((*session).pushed),
	"received":   editorCommand((*session).received),
}

// editorCommand makes a script command, whose error goes to stderr if ! expects one.
func editorCommand(do func(*session, []string) error) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, fails bool, args []string) {
		s := ts.Value(sessionKey{}).(*session)
		s.TestScript = ts
		switch err := do(s, args); {
		case !fails:
			ts.Check(err)
		case err == nil:
			ts.Fatalf("unexpected success")
		default:
			fmt.Fprintln(ts.Stderr(), err)
		}
	}
}

func (s *session) start(overrides servertest.Object) error {
	server := exec.Command("motjuste", "serve")
	var log strings.Builder
	server.Dir, server.Env, server.Stderr = s.MkAbs("."), *s.environment, &log
	editor, err := servertest.Start(server)
	s.Check(err)
	s.Editor = editor
	s.Defer(func() {
		err := editor.Quit()
		if err := cmp.Or(server.Wait(), err); err != nil || strings.Contains(log.String(), "panic") {
			s.Fatalf("the server ended with %v:\n%s", err, &log)
		}
	})
	s.answer, err = s.Initialize(overrides)
	return cmp.Or(err, s.Ready())
}

func (s *session) initialize(args []string) error {
	return cmp.Or(s.start(s.params(args)), s.print(s.Render(s.answer, "")))
}

func (s *session) ensureStarted() {
	if s.Editor == nil {
		s.Check(s.start(nil))
	}
}

func (s *session) print(text string) error {
	_, err := io.WriteString(s.Stdout(), text)
	return err
}

// at returns where a marker is now.
func (s *session) at(name string) marker {
	m, ok := s.markers[name]
	if !ok {
		s.Fatalf("no file has the marker %s", name)
	}
	return marker{m.file, s.Moved(m.file, m.offset)}
}

// params builds parameters from markers, file names and JSON objects.
func (s *session) params(args []string) servertest.Object {
	params := servertest.Object{}
	var start any
	for _, arg := range args {
		switch {
		case strings.HasPrefix(arg, "{"):
			s.Check(json.Unmarshal([]byte(arg), &params))
		case strings.HasPrefix(arg, "@"):
			m := s.at(arg)
			position := servertest.Position(s.Text(m.file), m.offset)
			start = cmp.Or[any](start, position)
			s.about, params["textDocument"] = m.file, s.Document(m.file)
			params["position"], params["range"] = start, servertest.Object{"start": start, "end": position}
		default:
			s.about, params["textDocument"] = arg, s.Document(arg)
		}
	}
	return params
}

func (s *session) open(names []string) error {
	s.ensureStarted()
	for _, name := range names {
		s.Check(s.Open(name, s.Text(name)))
	}
	return s.Ready()
}

func (s *session) replace(args []string) error {
	from, to, text := s.at(args[0]), s.at(args[len(args)-2]), args[len(args)-1]
	if unquoted, err := strconv.Unquote(text); err == nil {
		text = unquoted
	}
	return s.Edit(from.file, models.Edit{Span: models.Span{Start: from.offset, End: to.offset}, Text: text})
}

func (s *session) call(method string, args []string) (rendered string, err error) {
	s.ensureStarted()
	if !strings.Contains(method, "/") {
		method = "textDocument/" + method
	}
	s.answer, err = s.Call(method, s.params(args))
	return s.Render(s.answer, s.about), err
}

func (s *session) ask(args []string) error {
	rendered, err := s.call(args[0], args[1:])
	return cmp.Or(err, s.print(rendered))
}

func (s *session) until(args []string) error {
	pattern := regexp.MustCompile("(?m)" + args[0])
	var rendered string
	err := servertest.Eventually(func() (err error) {
		if rendered, err = s.call(args[1], args[2:]); err == nil && !pattern.MatchString(rendered) {
			err = fmt.Errorf("no match for %q in:\n%s", args[0], rendered)
		}
		return err
	})
	return cmp.Or(err, s.print(rendered))
}

func (s *session) run(args []string) error {
	s.ensureStarted()
	return s.execute(args[0], []any{s.params(args[1:])})
}

func (s *session) execute(command string, arguments []any) error {
	answer, err := s.Call("workspace/executeCommand", servertest.Object{"command": command, "arguments": arguments})
	return cmp.Or(err, s.print(s.Render(answer, s.about)))
}

// pick takes the first code action or completion of the last answer whose title or label matches.
func (s *session) pick(args []string) error {
	type item struct {
		Title, Label   string
		Edit, TextEdit json.RawMessage
		Command        struct {
			Command   string
			Arguments []any
		}
	}
	var list struct{ Items []item }
	if json.Unmarshal(s.answer, &list) != nil {
		s.Check(json.Unmarshal(s.answer, &list.Items))
	}
	i := slices.IndexFunc(list.Items, func(it item) bool { return regexp.MustCompile(args[0]).MatchString(it.Title + it.Label) })
	switch {
	case i < 0:
		return fmt.Errorf("nothing matches %q", args[0])
	case list.Items[i].TextEdit != nil:
		return s.ApplyText(s.about, list.Items[i].TextEdit)
	case list.Items[i].Edit != nil:
		return s.Apply(list.Items[i].Edit)
	}
	return s.execute(list.Items[i].Command.Command, list.Items[i].Command.Arguments)
}

func (s *session) pushed(args []string) error {
	diagnostics, err := s.Pushed(args[0])
	return cmp.Or(err, s.print(s.Render(diagnostics, args[0])))
}

func (s *session) received(args []string) error {
	pattern := regexp.MustCompile("(?m)" + args[1])
	var rendered string
	err := servertest.Eventually(func() error {
		all, _ := json.Marshal(s.Received(args[0])) // it came from JSON
		if rendered = s.Render(all, ""); !pattern.MatchString(rendered) {
			return fmt.Errorf("no match for %q in:\n%s", args[1], rendered)
		}
		return nil
	})
	return cmp.Or(err, s.print(rendered))
}
