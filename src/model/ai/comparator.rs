//! The field of an AI trigger that says how many: bytes in hexadecimal, of which eight count.

use crate::engine::{AiTriggerField, Operator};
use crate::format::ini::is_space;

/// The hexadecimal digits that count.
const DIGITS: usize = 16;

/// What a condition's count is compared with, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparator {
    /// The first four bytes.
    pub amount: i32,
    /// The next four, which should be an [`Operator`].
    pub operator: i32,
}

impl Comparator {
    /// What most conditions mean.
    pub const AT_LEAST_ONE: Comparator =
        Comparator { amount: 1, operator: Operator::AtLeast as i32 };

    /// Reads a field. Bytes that the text does not reach keep their value.
    pub(in crate::model) fn overwritten_by(self, text: &str) -> Comparator {
        let mut words = [self.amount.to_le_bytes(), self.operator.to_le_bytes()];
        let mut characters = text.bytes();
        for byte in words.as_flattened_mut() {
            let Some(first) = characters.find(|&character| !is_space(character)) else { break };
            *byte = read_byte(first, characters.next());
        }
        let [amount, operator] = words.map(i32::from_le_bytes);
        Comparator { amount, operator }
    }

    /// This comparator in place of the one in `field`, whose unused tail stays.
    pub fn written_over(self, field: &str) -> String {
        let starts_plainly = field.bytes().take(DIGITS).all(|digit| digit.is_ascii_hexdigit());
        let tail = match field.get(DIGITS..) {
            Some(tail) if starts_plainly => tail,
            _ => &AiTriggerField::Comparator.default_text()[DIGITS..],
        };
        format!("{:08x}{:08x}{tail}", self.amount.swap_bytes(), self.operator.swap_bytes())
    }

    /// `None` for a number that the engine has no operator for.
    pub fn known_operator(self) -> Option<Operator> {
        Operator::from_repr(self.operator)
    }

    /// Whether a count passes.
    pub fn holds(self, count: i32) -> bool {
        self.known_operator().is_some_and(|operator| operator.holds(count, self.amount))
    }

    /// The outcome, if it is the same for every count from 0 up.
    pub fn constant(self) -> Option<bool> {
        let outcome = self.holds(0);
        // It can only change around the amount.
        for count in [self.amount.saturating_sub(1), self.amount, self.amount.saturating_add(1)] {
            if self.holds(count.max(0)) != outcome {
                return None;
            }
        }
        Some(outcome)
    }
}

/// Two characters as a hexadecimal number, as far as they are digits.
fn read_byte(first: u8, second: Option<u8>) -> u8 {
    let digit = |character: u8| char::from(character).to_digit(16);
    match (digit(first), second.and_then(digit)) {
        (Some(high), Some(low)) => (high * 16 + low) as u8,
        (Some(only), None) => only as u8,
        (None, _) => 0,
    }
}

impl std::fmt::Display for Comparator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.known_operator().map_or("?", Operator::symbol), self.amount)
    }
}
