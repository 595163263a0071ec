package record

import "strings"

// RemoteOf names a git remote as "host/owner/name", the same over SSH and HTTPS, and without credentials.
func RemoteOf(url string) string {
	_, address, hasScheme := strings.Cut(url, "://")
	if !hasScheme {
		address = url
	}
	address, _, _ = strings.Cut(address[strings.LastIndex(address, "@")+1:], "?")
	if !hasScheme {
		address = strings.Replace(address, ":", "/", 1)
	}
	host, path, _ := strings.Cut(address, "/")
	host, _, _ = strings.Cut(host, ":")
	path = strings.TrimSuffix(strings.Trim(path, "/"), ".git")
	if path == "" {
		return ""
	}
	return strings.ToLower(host + "/" + path)
}
