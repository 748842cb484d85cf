//! Dates as people write them. A time may follow, and never changes the day.

use jiff::civil::Date;

use crate::diagnostic::Problem;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const WEEKDAYS: [&str; 7] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

/// The day that `text` names. The problem has no place.
pub fn parse(text: &str) -> Result<Date, Problem> {
    let unreadable = || {
        Problem::error(format!("`{text}` is not a date"))
            .hint("write it as year-month-day, such as `2026-03-04`")
    };
    let mut words = text
        .split(|c: char| c.is_whitespace() || "-/.,年月日년월일–".contains(c))
        .filter(|word| !word.is_empty() && *word != "of")
        .skip_while(|word| position(&WEEKDAYS, word).is_some());
    let (Some(a), Some(b), Some(c)) = (words.next(), words.next(), words.next()) else {
        return Err(unreadable());
    };
    // `04T10:30` holds the day and the start of the time.
    let (c, time) = match c.split_once(['T', 't']) {
        Some((day, time)) if time.starts_with(|c: char| c.is_ascii_digit()) => (day, Some(time)),
        _ => (c, words.find(|word| *word != "at")),
    };
    if time.is_some_and(|time| !time.starts_with(|c: char| c.is_ascii_digit())) {
        return Err(unreadable());
    }
    let year = |word: &str| number(word).filter(|_| word.len() == 4);
    let named = |word: &str| position(&MONTHS, word);
    let (year, month, day) = if let Some(year) = year(a) {
        (Some(year), named(b).or(number(b)), number(c))
    } else if let Some(month) = named(a) {
        (year(c), Some(month), number(b))
    } else if let Some(month) = named(b) {
        (year(c), Some(month), number(a))
    } else {
        match (number(a), number(b), year(c)) {
            (Some(a @ 1..=12), Some(b @ 1..=12), Some(year)) if a != b => {
                return Err(ambiguous(text, a, b, year));
            }
            (Some(day @ 13..), month, year) => (year, month, Some(day)),
            (month, day, year) => (year, month, day),
        }
    };
    let (Some(year), Some(month), Some(day)) = (year, month, day) else {
        return Err(unreadable());
    };
    let small = |number: i16| i8::try_from(number).unwrap_or(0);
    Date::new(year, small(month), small(day)).map_err(|_| {
        Problem::error(format!("the calendar has no day `{text}`"))
            .hint("the order is year-month-day, as in `2026-03-04`")
    })
}

fn ambiguous(text: &str, a: i16, b: i16, year: i16) -> Problem {
    let name = |month: i16| MONTHS[month as usize - 1];
    Problem::error(format!(
        "the date `{text}` is ambiguous: it may be {a} {} or {b} {}",
        name(b),
        name(a)
    ))
    .hint(format!(
        "write `{year}-{b:02}-{a:02}` or `{year}-{a:02}-{b:02}`"
    ))
}

/// Which of `names` starts with `word`, counted from 1.
fn position(names: &[&str], word: &str) -> Option<i16> {
    let starts = |name: &str| {
        name.get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    (1..)
        .zip(names)
        .find(|(_, name)| word.len() >= 3 && starts(name))
        .map(|(number, _)| number)
}

fn number(word: &str) -> Option<i16> {
    let bare = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|suffix| word.strip_suffix(suffix));
    bare.unwrap_or(word).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn spellings_of_one_day() {
        for text in [
            "2026-03-04",
            "2026/3/4",
            "2026.03.04",
            "4 March 2026",
            "4th of March, 2026",
            "March 4, 2026",
            "04-MAR-2026",
            "2026-03-04T23:30:00-08:00",
            "2026-03-04 00:10",
            "Wed, 04 Mar 2026 10:00:00 GMT",
            "March 4th, 2026 at 9pm",
            "2026年3月4日",
            "2026년 3월 4일",
        ] {
            assert_eq!(parse(text).unwrap().to_string(), "2026-03-04", "{text}");
        }
    }

    #[test]
    fn a_year_at_the_end_needs_a_day_that_cannot_be_a_month() {
        assert_eq!(parse("25/12/2026").unwrap().to_string(), "2026-12-25");
        assert_eq!(parse("12/25/2026").unwrap().to_string(), "2026-12-25");
        assert_eq!(parse("4.4.2026").unwrap().to_string(), "2026-04-04");
        assert!(
            parse("03/04/2026")
                .unwrap_err()
                .message
                .contains("3 April or 4 March")
        );
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["soon", "2026-03", "3/4/26", "2026-03-04 or later"] {
            assert!(
                parse(text).unwrap_err().message.contains("not a date"),
                "{text}"
            );
        }
        assert!(parse("2026-02-30").unwrap_err().message.contains("no day"));
    }
}
