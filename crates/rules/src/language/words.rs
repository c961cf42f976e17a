//! A line of a rules file as words, and what can go wrong in one.

/// A longer line is refused, which also bounds the nesting.
const MOST_WORDS: usize = 200;

/// A mistake in a rules file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct RulesError {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
}

pub type Result<T> = std::result::Result<T, RulesError>;

pub struct Words {
    line: usize,
    /// Each word in lower case, with its column. An empty one marks the end.
    all: Vec<(String, usize)>,
    pub next: usize,
}

impl Words {
    pub fn new(line: usize, text: &str) -> Result<Words> {
        let (mut all, mut letters) =
            (Vec::new(), text.chars().take_while(|&letter| letter != '#').zip(1..).peekable());
        let (is_in_name, mut end) = (|letter: char| letter.is_alphanumeric() || letter == '_', 1);
        while let Some((first, column)) = letters.next().filter(|_| all.len() <= MOST_WORDS) {
            let mut word = String::from_iter(first.to_lowercase());
            let goes_on = |&(next, _): &(char, usize)| match first {
                '.' => next == '.',
                '<' | '>' | '=' | '!' => next == '=',
                _ => is_in_name(first) && is_in_name(next),
            };
            word.extend(
                std::iter::from_fn(|| letters.next_if(goes_on))
                    .flat_map(|(letter, _)| letter.to_lowercase()),
            );
            if !first.is_whitespace() {
                end = column + word.chars().count();
                all.push((word, column));
            }
        }
        all.push((String::new(), end));
        let words = Words { line, all, next: 0 };
        if words.all.len() > MOST_WORDS {
            words.fail(format!("a line may have {MOST_WORDS} words and signs"))
        } else {
            Ok(words)
        }
    }

    pub fn peek(&self) -> &str {
        &self.all[self.next].0
    }

    pub fn take(&mut self) -> String {
        let word = self.peek().to_owned();
        self.next += usize::from(!word.is_empty());
        word
    }

    pub fn accept(&mut self, word: &str) -> bool {
        (self.peek() == word).then(|| self.take()).is_some()
    }

    /// Takes one of the words, and says which. An empty one is the end of the line.
    pub fn one_of(&mut self, words: &[&str]) -> Result<usize> {
        match words.iter().position(|word| self.accept(word)) {
            Some(index) => Ok(index),
            None => self.unexpected(
                &Vec::from_iter(words.iter().map(|word| shown(word))).join(" or "),
                words.iter().copied(),
            ),
        }
    }

    /// Fails at the next word, and suggests the nearest of those that are known.
    pub fn unexpected<'a, T>(
        &self,
        wanted: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Result<T> {
        let typed = String::from_iter(self.peek().chars().take(40));
        let nearest = known
            .map(|word| (strsim::jaro_winkler(&typed, word), word))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let advice = nearest
            .filter(|nearest| nearest.0 > 0.6)
            .map_or(String::new(), |(_, word)| format!("; did you mean `{word}`?"));
        self.fail(format!("expected {wanted}, but found {}{advice}", shown(&typed)))
    }

    pub fn fail<T>(&self, message: impl ToString) -> Result<T> {
        self.fail_at(self.next, message)
    }

    pub fn fail_at<T>(&self, word: usize, message: impl ToString) -> Result<T> {
        Err(RulesError { line: self.line, column: self.all[word].1, message: message.to_string() })
    }
}

fn shown(word: &str) -> String {
    if word.is_empty() {
        "the end of the line".into()
    } else {
        format!("`{}`", word.escape_debug())
    }
}
