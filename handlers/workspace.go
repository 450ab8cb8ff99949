package handlers

import (
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"motjuste/engine"
	"motjuste/models"
)

func init() {
	onNotification(protocol.MethodInitialized, initialized)
	onNotification(protocol.MethodWorkspaceDidChangeWorkspaceFolders, didChangeFolders)
	advertise(func(c *protocol.ServerCapabilities) {
		folders := &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)}
		c.Workspace = &protocol.WorkspaceOptions{WorkspaceFolders: folders}
	})
}

func foldersOf(params *protocol.InitializeParams) []string {
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // older clients send nothing else
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	return folderPaths(folders)
}

func folderPaths(folders []protocol.WorkspaceFolder) (paths []string) {
	for _, folder := range folders {
		if path := pathOf(folder.URI); path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

func didChangeFolders(s *Session, p *protocol.DidChangeWorkspaceFoldersParams) error {
	s.engine.ChangeFolders(folderPaths(p.Event.Added), folderPaths(p.Event.Removed))
	return nil
}

// initialized starts what the server says unasked.
func initialized(s *Session, _ *struct{}) error {
	s.started.Do(func() {
		s.running.Go(s.followChanges)
		s.running.Go(s.pushDiagnostics)
	})
	return nil
}

// followChanges has the editor refresh what it shows whenever the engine knows something new.
func (s *Session) followChanges() {
	var told news
	for {
		select {
		case <-s.life.Done():
			return
		case <-s.engine.Changes():
		}
		s.notify("motjuste/changed", struct{}{})
		told = s.tell(s.engine.Notices(), told)
		s.recheckAll()
		if s.client.pulls && s.client.refreshesPulls {
			s.ask(protocol.MethodWorkspaceDiagnosticRefresh)
		}
		if s.client.refreshesHints {
			s.ask(protocol.MethodWorkspaceInlayHintRefresh)
		}
	}
}

// ask sends a request whose answer does not matter.
func (s *Session) ask(method string) {
	s.running.Go(func() { _, _ = s.conn.Call(s.life, method, nil, nil) })
}

// news is what the editor has been told.
type news struct {
	notices map[engine.Notice]bool
	marked  map[string][]protocol.Diagnostic // the settings files that have diagnostics
}

// tell passes on the notices that are new: what was loaded and skipped goes to the log, and a
// mistake in the settings is shown, and marked in its file until it is mended.
func (s *Session) tell(notices []engine.Notice, told news) news {
	now := news{map[engine.Notice]bool{}, map[string][]protocol.Diagnostic{}}
	for _, n := range notices {
		now.notices[n] = true
		if n.Severity == models.Error && n.Line > 0 {
			line := lineLocation(n.Path, n.Line).Range
			line.End.Line++
			now.marked[n.Path] = append(now.marked[n.Path], protocol.Diagnostic{
				Range: line, Severity: protocol.DiagnosticSeverityError, Source: protocol.NewOptional("motjuste"), Message: protocol.String(n.Message),
			})
		}
		switch {
		case told.notices[n]:
		case n.Severity == models.Error:
			// Editors turn Markdown links in a message into buttons, and a message may quote a project's text.
			message := "motjuste: " + strings.ReplaceAll(n.String(), "](", "] (")
			s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: message})
		default:
			s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeInfo, Message: n.String()})
		}
	}
	for path := range told.marked {
		if now.marked[path] == nil {
			s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: uri.File(path)})
		}
	}
	for path, diagnostics := range now.marked {
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: uri.File(path), Diagnostics: diagnostics})
	}
	return now
}
