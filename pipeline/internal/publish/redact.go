package publish

import (
	"encoding/json"
	"html"
	"regexp"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/config"
	"jardim/internal/project"
	"jardim/internal/read/lessons"
	"jardim/internal/read/redact"
)

// redactedFile holds, by folder, the version of the redaction that last went over its reports.
const redactedFile = "relatorios-redigidos.json"

// RedactReports goes over the reports in some folders, once for each version of the redaction.
func RedactReports(dirs config.Dirs, version int, folders ...string) error {
	done := map[string]int{}
	_ = datafile.ReadJSON(dirs.InData(redactedFile), &done) // at worst they are redacted again
	for _, folder := range folders {
		if done[folder] >= version || !fsx.IsDir(folder) || project.CheckWrite(folder) != nil {
			continue
		}
		for _, path := range fsx.Entries(folder) {
			if err := redactReport(path); err != nil {
				return err
			}
		}
		done[folder] = version
		if err := datafile.WriteJSON(dirs.InData(redactedFile), done, fsx.Private); err != nil {
			return err
		}
	}
	return nil
}

// redactReport leaves alone any file that is not jardim's.
func redactReport(path string) error {
	isReport := func(path string) bool { return startsWith(path, lessons.ReportMark) }
	switch {
	case strings.HasSuffix(path, reportEnding) && !isForeign(path, isReport):
		return rewrite(path, redact.Text)
	case strings.HasSuffix(path, proposalsEnding) && !isForeign(path, holdsProposals):
		return rewrite(path, redactJSON)
	case strings.HasSuffix(path, pageEnding) && !isForeign(path, isPage):
		return rewrite(path, redactPage)
	}
	return nil
}

func rewrite(path string, change func(string) string) error {
	content, err := fsx.Read(path)
	if err != nil {
		return err
	}
	if changed := change(string(content)); changed != string(content) {
		return fsx.Write(path, []byte(changed), fsx.Private)
	}
	return nil
}

var (
	jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	pageText   = regexp.MustCompile(`>[^<]+`)
)

// redactJSON takes each string by itself, so that the file stays JSON.
func redactJSON(content string) string {
	return jsonString.ReplaceAllStringFunc(content, func(quoted string) string {
		plain := jsonscan.Value(quoted).Text()
		clean := redact.Text(plain)
		if clean == plain {
			return quoted
		}
		encoded, _ := json.Marshal(clean) // a string always encodes
		return string(encoded)
	})
}

// redactPage redacts each text between two tags. It leaves the script alone, since the page's policy has its hash.
func redactPage(content string) string {
	end := strings.LastIndex(content, "<script>")
	if end < 0 {
		end = len(content)
	}
	return pageText.ReplaceAllStringFunc(content[:end], func(escaped string) string {
		plain := html.UnescapeString(escaped[1:])
		if clean := redact.Text(plain); clean != plain {
			return ">" + html.EscapeString(clean)
		}
		return escaped
	}) + content[end:]
}
