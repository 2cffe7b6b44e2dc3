// Makes each call in calls.txt, and prints a line with the keys of its result.
package main

import (
	"encoding/hex"
	"os"
	"reflect"
	"strconv"
	"strings"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func spell(result reflect.Value, out *strings.Builder) {
	if key, isKey := result.Interface().([]byte); !isKey {
		for at := 0; at < result.Len(); at++ {
			spell(result.Index(at), out)
		}
	} else if key != nil {
		out.WriteString("x" + hex.EncodeToString(key))
	}
}

func argument(word string) any {
	if word[0] == 'n' {
		return must(strconv.ParseInt(word[1:], 10, 64))
	}
	return must(hex.DecodeString(word[1:]))
}

func main() {
	var out strings.Builder
	for _, call := range strings.Split(strings.TrimSpace(string(must(os.ReadFile("calls.txt")))), "\n") {
		words := strings.Fields(call)
		function := reflect.ValueOf(functions[words[0]+" "+words[1]])
		var arguments []reflect.Value
		for at, word := range words[2:] {
			arguments = append(arguments, reflect.ValueOf(argument(word)).Convert(function.Type().In(at)))
		}
		spell(function.Call(arguments)[0], &out)
		out.WriteString("\n")
	}
	must(os.Stdout.WriteString(out.String()))
}
