//! What playdoc knows of a language: its name, its direction, and the files that translate the theme.

/// The folder within `templates/` that has a file of strings for each language.
pub const LOCALES: &str = "locales/";

/// What speakers call their language, by the names of [`lookup_chain`].
const NAMES: [(&str, &str); 36] = [
    ("ar", "العربية"),
    ("bg", "Български"),
    ("bn", "বাংলা"),
    ("ca", "Català"),
    ("cs", "Čeština"),
    ("da", "Dansk"),
    ("de", "Deutsch"),
    ("el", "Ελληνικά"),
    ("en", "English"),
    ("es", "Español"),
    ("fa", "فارسی"),
    ("fi", "Suomi"),
    ("fr", "Français"),
    ("he", "עברית"),
    ("hi", "हिन्दी"),
    ("hu", "Magyar"),
    ("id", "Bahasa Indonesia"),
    ("it", "Italiano"),
    ("ja", "日本語"),
    ("ko", "한국어"),
    ("nb", "Norsk bokmål"),
    ("nl", "Nederlands"),
    ("no", "Norsk"),
    ("pl", "Polski"),
    ("pt", "Português"),
    ("ro", "Română"),
    ("ru", "Русский"),
    ("sk", "Slovenčina"),
    ("sv", "Svenska"),
    ("th", "ไทย"),
    ("tr", "Türkçe"),
    ("uk", "Українська"),
    ("ur", "اردو"),
    ("vi", "Tiếng Việt"),
    ("zh", "简体中文"),
    ("zh-hant", "繁體中文"),
];

/// The tags whose strings serve a language, in lower case, with the most general first. So `pt-BR`
/// gives `pt` and `pt-br`. Traditional Chinese starts at `zh-hant`, since `zh` is simplified.
pub fn lookup_chain(language: &str) -> Vec<String> {
    let tag = language.to_ascii_lowercase();
    let ends = tag.match_indices('-').map(|(at, _)| at).chain([tag.len()]);
    let mut chain = Vec::from_iter(ends.map(|end| tag[..end].to_owned()));
    if let Some("zh-hant" | "zh-tw" | "zh-hk" | "zh-mo") = chain.get(1).map(String::as_str) {
        "zh-hant".clone_into(&mut chain[0]);
        chain.dedup();
    }
    chain
}

/// What a language's speakers call it, such as `Deutsch` or `Português (BR)`, or else its tag.
pub fn language_name(language: &str) -> String {
    let general = lookup_chain(language).swap_remove(0);
    let Some((_, name)) = NAMES.iter().find(|(tag, _)| *tag == general) else {
        return language.to_owned();
    };
    match language.split_once('-') {
        // The names of written Chinese tell its kinds apart already.
        Some((_, variant)) if !general.starts_with("zh") => format!("{name} ({variant})"),
        _ => (*name).to_owned(),
    }
}

/// `rtl` or `ltr`, for a BCP 47 tag. A script in the tag wins over the language's usual one.
pub fn direction(language: &str) -> &'static str {
    const SCRIPTS: [&str; 7] = ["adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"];
    const LANGUAGES: [&str; 17] = [
        "ar", "arc", "arz", "ckb", "dv", "fa", "he", "iw", "ks", "nqo", "pnb", "ps", "sd", "syr",
        "ug", "ur", "yi",
    ];
    let language = language.to_ascii_lowercase();
    let mut subtags = language.split('-');
    let primary = subtags.next().unwrap_or_default();
    let is_rtl = match subtags.next().filter(|subtag| subtag.len() == 4) {
        Some(script) => SCRIPTS.contains(&script),
        None => LANGUAGES.contains(&primary),
    };
    if is_rtl { "rtl" } else { "ltr" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_falls_back_to_its_language() {
        assert_eq!(lookup_chain("pt-BR"), ["pt", "pt-br"]);
        assert_eq!(lookup_chain("zh-TW"), ["zh-hant", "zh-tw"]);
        assert_eq!(lookup_chain("zh-Hant"), ["zh-hant"]);
        let names = ["pt-BR", "zh-CN", "tlh"].map(language_name);
        assert_eq!(names, ["Português (BR)", "简体中文", "tlh"]);
    }

    #[test]
    fn direction_follows_the_script() {
        for tag in ["ar", "HE-il", "az-Arab", "fa-IR"] {
            assert_eq!(direction(tag), "rtl", "{tag}");
        }
        for tag in ["en", "sd-Deva", "zh-Hant", "arn"] {
            assert_eq!(direction(tag), "ltr", "{tag}");
        }
    }
}
