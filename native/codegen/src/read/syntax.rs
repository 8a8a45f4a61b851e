//! Tokens, and the parser of expressions whose names are not resolved yet.

use anyhow::{Context, Result, bail, ensure};

#[derive(Clone, Debug, PartialEq)]
pub enum Syntax {
    Int(i64),
    Letter(char),
    Name(String),
    Not(Box<Syntax>),
    Binary(&'static str, Box<Syntax>, Box<Syntax>),
    Choice(Box<[Syntax; 3]>),
    In(Box<Syntax>, String),
    Call(String, Vec<Syntax>),
    Element(String, Box<Syntax>),
}

/// Loosest first. Within a level, an operator comes before any that is its prefix.
const PRECEDENCE: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];
const LEVEL_OF_IN: usize = 3;

/// A position in one line of text.
pub struct Cursor<'text> {
    rest: &'text str,
}

impl<'text> Cursor<'text> {
    pub fn new(text: &'text str) -> Self {
        Self { rest: text.trim() }
    }

    pub fn rest(&self) -> &'text str {
        self.rest
    }

    fn advance(&mut self, bytes: usize) -> &'text str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest.trim_start();
        taken
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let found = self.rest.starts_with(symbol);
        if found {
            self.advance(symbol.len());
        }
        found
    }

    pub fn expect(&mut self, symbol: &str) -> Result<()> {
        ensure!(self.eat(symbol), "expected `{symbol}` at `{}`", self.rest);
        Ok(())
    }

    pub fn finish(&self) -> Result<()> {
        ensure!(self.rest.is_empty(), "unexpected `{}`", self.rest);
        Ok(())
    }

    fn word_length(&self) -> usize {
        let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        self.rest.find(|letter| !is_word(letter)).unwrap_or(self.rest.len())
    }

    pub fn word(&mut self) -> Result<&'text str> {
        ensure!(self.word_length() > 0, "expected a word at `{}`", self.rest);
        Ok(self.advance(self.word_length()))
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        &self.rest[..self.word_length()] == word && self.eat(word)
    }

    pub fn quoted(&mut self, quote: char) -> Result<&'text str> {
        let inside = self.rest.strip_prefix(quote).and_then(|inside| inside.split_once(quote));
        let (inside, _) = inside.with_context(|| format!("expected {quote}…{quote}"))?;
        self.advance(inside.len() + 2);
        Ok(inside)
    }

    /// What `item` reads, repeated between commas up to a closing parenthesis.
    pub fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        self.expect(")")?;
        Ok(items)
    }

    pub fn expression(&mut self) -> Result<Syntax> {
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let then = self.expression()?;
        self.expect(":")?;
        Ok(Syntax::Choice(Box::new([condition, then, self.expression()?])))
    }

    fn binary(&mut self, level: usize) -> Result<Syntax> {
        let Some(operators) = PRECEDENCE.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        if level == LEVEL_OF_IN && self.eat_word("in") {
            return Ok(Syntax::In(Box::new(left), self.quoted('"')?.into()));
        }
        while let Some(operator) = operators.iter().find(|operator| self.eat(operator)) {
            left = Syntax::Binary(operator, Box::new(left), Box::new(self.binary(level + 1)?));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Syntax> {
        if self.eat("!") {
            return Ok(Syntax::Not(Box::new(self.unary()?)));
        }
        if self.eat("-") {
            return Ok(match self.unary()? {
                Syntax::Int(value) => Syntax::Int(-value),
                operand => Syntax::Binary("-", Box::new(Syntax::Int(0)), Box::new(operand)),
            });
        }
        if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            return Ok(inner);
        }
        if self.rest.starts_with('\'') {
            return match self.quoted('\'')?.as_bytes() {
                [letter @ (b'A'..=b'Z' | b'0'..=b'9')] => Ok(Syntax::Letter(char::from(*letter))),
                _ => bail!("a letter is one upper-case letter or digit"),
            };
        }
        self.atom()
    }

    fn atom(&mut self) -> Result<Syntax> {
        let word = self.word()?;
        if word.starts_with(|letter: char| letter.is_ascii_digit()) {
            return Ok(Syntax::Int(word.parse().with_context(|| format!("bad number `{word}`"))?));
        }
        if self.eat("(") {
            return Ok(Syntax::Call(word.into(), self.list(Self::expression)?));
        }
        if self.eat("[") {
            let index = self.expression()?;
            self.expect("]")?;
            return Ok(Syntax::Element(word.into(), Box::new(index)));
        }
        Ok(Syntax::Name(word.into()))
    }
}
