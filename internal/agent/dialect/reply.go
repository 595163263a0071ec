package dialect

import "encoding/json"

// JSONReply says an answer on standard output, or nothing if it is the zero value.
func JSONReply[T comparable](answer T) (Reply, error) {
	var silence T
	if answer == silence {
		return Reply{}, nil
	}
	line, err := json.Marshal(answer)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Stdout: string(line) + "\n"}, nil
}
