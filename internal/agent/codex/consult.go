package codex

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"jardim/internal/agent/profile"
	"jardim/internal/base/fsx"
)

// toolFeatures are the features of Codex that give the model a tool.
const toolFeatures = "shell_tool unified_exec multi_agent apps plugins view_image image_generation browser_use " +
	"computer_use hooks goals sleep_tool tool_suggest"

// Consult disables tools in three places, because Codex has no single switch: its features, the user's MCP
// servers and the catalogue of models. The user's provider and model are kept.
func (a agent) Consult(scratch string, run profile.Runner) ([]string, error) {
	servers, err := serversOff(run)
	if err != nil {
		return nil, err
	}
	catalogue := filepath.Join(scratch, "models.json")
	if err := writeModelsWithoutTools(catalogue, run); err != nil {
		return nil, err
	}
	argv := []string{a.Name(), "exec", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only"}
	for feature := range strings.FieldsSeq(toolFeatures) {
		argv = append(argv, "--disable", feature)
	}
	for _, setting := range []string{
		"web_search=disabled", "agents.enabled=false", "orchestrator.mcp.enabled=false",
		"tools.update_plan.enabled=false", "tools.experimental_request_user_input.enabled=false",
		"mcp_servers=" + servers, "model_catalog_json=" + strconv.Quote(catalogue),
	} {
		argv = append(argv, "-c", setting)
	}
	return append(argv, "-"), nil
}

// serversOff returns a TOML table that disables each MCP server.
func serversOff(run profile.Runner) (string, error) {
	listed, err := run("codex", "--disable", "plugins", "--disable", "apps", "mcp", "list", "--json")
	if err != nil {
		return "", err
	}
	var servers []struct{ Name string }
	if err := json.Unmarshal(listed, &servers); err != nil {
		return "", fmt.Errorf("the list of Codex's MCP servers: %w", err)
	}
	var entries []string
	for _, server := range servers {
		entries = append(entries, strconv.Quote(server.Name)+"={enabled=false}")
	}
	return "{" + strings.Join(entries, ",") + "}", nil
}

// writeModelsWithoutTools writes a copy of the client's catalogue of models, with each model's tools removed.
func writeModelsWithoutTools(path string, run profile.Runner) error {
	listed, err := run("codex", "debug", "models")
	if err != nil {
		return err
	}
	type model = map[string]json.RawMessage // other keys are copied unchanged
	var catalogue struct {
		Models []model `json:"models"`
	}
	if err := json.Unmarshal(listed, &catalogue); err != nil {
		return fmt.Errorf("the list of Codex's models: %w", err)
	}
	for _, each := range catalogue.Models {
		maps.Copy(each, model{
			"tool_mode": nil, "apply_patch_tool_type": nil, "multi_agent_version": nil,
			"experimental_supported_tools": []byte("[]"), "supports_search_tool": []byte("false"),
		})
	}
	content, err := json.Marshal(catalogue)
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, fsx.Private)
}
