package plural

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	longestExpression = 2000 // ten times the longest in use; bounds the nesting
	mostForms         = 100  // as in gettext
)

// Parse reads a gettext Plural-Forms header, or its expression alone.
func Parse(header string) (Rule, error) {
	source := header
	if found := assignment.FindStringSubmatch(header); found != nil {
		source = found[1]
	}
	if len(source) > longestExpression {
		return nil, fmt.Errorf("it is longer than %d bytes", longestExpression)
	}
	p := parser{tokens: token.FindAllString(source, -1)}
	formOf := p.conditional()
	if len(p.tokens) > 0 {
		p.fail()
	}
	var rule Rule
	for n := 0; n <= Largest && p.err == nil; n++ {
		form := formOf(n)
		if form < 0 || form >= mostForms {
			return nil, fmt.Errorf("it gives form %d for n = %d", form, n)
		}
		for len(rule) <= form {
			rule = append(rule, nil)
		}
		rule[form] = append(rule[form], n)
	}
	if p.err != nil {
		return nil, p.err
	}
	return rule, nil
}

var (
	assignment = regexp.MustCompile(`\bplural\s*=([^;]*)`)
	token      = regexp.MustCompile(`\d+|[<>=!]=|&&|\|\||[^\s;]`)
)

// operators lists C's binary operators, loosest first.
var operators = [][]string{{"||"}, {"&&"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"}}

type expression func(n int) int

// A parser compiles an expression by recursive descent. It keeps the first error,
// whether met in reading the expression or in running it.
type parser struct {
	tokens []string
	err    error
}

func (p *parser) accept(choices ...string) string {
	if len(p.tokens) == 0 || !slices.Contains(choices, p.tokens[0]) {
		return ""
	}
	accepted := p.tokens[0]
	p.tokens = p.tokens[1:]
	return accepted
}

func (p *parser) expect(token string) {
	if p.accept(token) == "" {
		p.fail()
	}
}

func (p *parser) fail() {
	switch {
	case p.err != nil:
	case len(p.tokens) == 0:
		p.err = errors.New("it ends too early")
	default:
		p.err = fmt.Errorf("it has an unexpected %q", p.tokens[0])
	}
	p.tokens = nil
}

func (p *parser) conditional() expression {
	condition := p.binary(0)
	if p.accept("?") == "" {
		return condition
	}
	yes := p.conditional()
	p.expect(":")
	no := p.conditional()
	return func(n int) int {
		if condition(n) != 0 {
			return yes(n)
		}
		return no(n)
	}
}

func (p *parser) binary(level int) expression {
	if level == len(operators) {
		return p.operand()
	}
	result := p.binary(level + 1)
	for {
		operator := p.accept(operators[level]...)
		if operator == "" {
			return result
		}
		left, right := result, p.binary(level+1)
		result = func(n int) int { return p.apply(operator, left(n), right, n) }
	}
}

func (p *parser) operand() expression {
	switch p.accept("n", "!", "(") {
	case "n":
		return func(n int) int { return n }
	case "!":
		inner := p.operand()
		return func(n int) int { return truth(inner(n) == 0) }
	case "(":
		defer p.expect(")")
		return p.conditional()
	}
	value, err := strconv.Atoi(strings.Join(p.tokens[:min(1, len(p.tokens))], ""))
	if err != nil {
		p.fail()
	} else {
		p.tokens = p.tokens[1:]
	}
	return func(int) int { return value }
}

func (p *parser) apply(operator string, a int, right expression, n int) int {
	switch operator {
	case "||":
		return truth(a != 0 || right(n) != 0)
	case "&&":
		return truth(a != 0 && right(n) != 0)
	}
	b := right(n)
	switch operator {
	case "==":
		return truth(a == b)
	case "!=":
		return truth(a != b)
	case "<":
		return truth(a < b)
	case "<=":
		return truth(a <= b)
	case ">":
		return truth(a > b)
	case ">=":
		return truth(a >= b)
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	}
	switch {
	case b == 0:
		p.err = fmt.Errorf("it divides by zero for n = %d", n)
		return 0
	case operator == "/":
		return a / b
	}
	return a % b
}

func truth(b bool) int {
	if b {
		return 1
	}
	return 0
}
