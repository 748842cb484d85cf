//! Unicode's mathematical alphabets. MathML Core has no `mathvariant` but `normal`, so a bold or
//! script letter must be a character of its own.

/// Where an alphabet's Latin letters, Greek letters and digits start. Zero means that it has none.
fn starts(font: &str, is_bold: bool, is_italic: bool) -> [u32; 3] {
    const BOLD_DIGITS: u32 = 0x1D7CE;
    match (font, is_bold) {
        ("mathbb", _) => [0x1D538, 0, 0x1D7D8],
        ("mathtt", _) => [0x1D670, 0, 0x1D7F6],
        ("mathcal" | "mathscr", false) => [0x1D49C, 0, 0],
        ("mathcal" | "mathscr", true) => [0x1D4D0, 0, BOLD_DIGITS],
        ("mathfrak", false) => [0x1D504, 0, 0],
        ("mathfrak", true) => [0x1D56C, 0, BOLD_DIGITS],
        ("mathsf", false) => [0x1D5A0, 0, 0x1D7E2],
        ("mathsf", true) => [0x1D5D4, 0x1D756, 0x1D7EC],
        ("mathsfit", false) => [0x1D608, 0, 0x1D7E2],
        ("mathsfit", true) => [0x1D63C, 0x1D790, 0x1D7EC],
        (_, true) if is_italic => [0x1D468, 0x1D71C, BOLD_DIGITS],
        (_, true) => [0x1D400, 0x1D6A8, BOLD_DIGITS],
        _ if is_italic => [0x1D434, 0x1D6E2, 0],
        _ => [0; 3],
    }
}

/// The Greek part of each alphabet, in its order.
const GREEK: &str = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ";

/// Unicode had these letters before it had the alphabets, which leave holes for them.
const OLDER: [(u32, &str, &str); 4] = [
    (0x1D434, "h", "ℎ"),
    (0x1D49C, "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ"),
    (0x1D504, "CHIRZ", "ℭℌℑℜℨ"),
    (0x1D538, "CHNPQRZ", "ℂℍℕℙℚℝℤ"),
];

/// The character as an alphabet has it, if it does.
pub fn styled(character: char, font: &str, is_bold: bool, is_italic: bool) -> Option<char> {
    let [latin, greek, digits] = starts(font, is_bold, is_italic);
    if let Some((_, plain, older)) = OLDER.iter().find(|(start, ..)| *start == latin)
        && let Some(index) = plain.find(character)
    {
        return older.chars().nth(index);
    }
    let code = u32::from(character);
    let (start, index) = match character {
        'A'..='Z' => (latin, code - u32::from('A')),
        'a'..='z' => (latin, code - u32::from('a') + 26),
        '0'..='9' => (digits, code - u32::from('0')),
        _ => (
            greek,
            GREEK.chars().position(|letter| letter == character)? as u32,
        ),
    };
    char::from_u32(start + index).filter(|_| start != 0)
}
