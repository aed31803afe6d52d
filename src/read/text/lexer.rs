//! The tokens of LLVM's text form.

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
#[logos(skip br"[ \t\r\n\x0C]+")]
#[logos(skip(br";[^\r\n]*", allow_greedy = true))]
#[logos(skip br"/\*([^*]|\*+[^*/])*\*+/")]
pub enum Token {
    /// `%name`, `%"name"` or `%7`.
    #[regex(br#"%([-a-zA-Z$._0-9]+|"[^"]*")"#)]
    Local,
    #[regex(br#"@([-a-zA-Z$._0-9]+|"[^"]*")"#)]
    Global,
    #[regex(br#"\$([-a-zA-Z$._0-9]+|"[^"]*")"#)]
    Comdat,
    /// A block's label, or the name of a field in a debug node, with its colon.
    #[regex(br#"([-a-zA-Z$._0-9]+|"[^"]*"):"#)]
    Label,
    #[regex(br"![-a-zA-Z$._\\][-a-zA-Z$._0-9\\]*")]
    MetadataName,
    #[regex(br"![0-9]+")]
    MetadataNumber,
    #[regex(br"#[0-9]+")]
    AttributeGroup,
    #[regex(br"#dbg_[a-z_]+")]
    DebugRecord,
    #[regex(br"\^[0-9]+")]
    Summary,

    #[regex(br#""[^"]*""#)]
    String,
    #[regex(br#"c"[^"]*""#)]
    Bytes,
    #[regex(br"-?[0-9]+")]
    Integer,
    #[regex(br"[us]0x[0-9A-Fa-f]+")]
    HexInteger,
    #[regex(br"[-+]?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?")]
    #[regex(br"[-+]?0x[0-9A-Fa-f]+\.[0-9A-Fa-f]*[pP][-+]?[0-9]+")]
    #[regex(br"(0x[KLMHR]?|f0x)[0-9A-Fa-f]+")]
    #[regex(br"[-+](inf|qnan|s?nan\(0x[0-9A-Fa-f]+\))")]
    Float,

    /// A byte type differs from an integer only in what optimisers may assume, and is read as one.
    #[regex(br"[ib][0-9]+", priority = 5)]
    IntType,
    #[token(b"ptr")]
    Ptr,
    /// Any other type that is one word.
    #[regex(br"void|half|bfloat|float|double|x86_fp80|fp128|ppc_fp128|label|metadata|token|x86_amx|x86_mmx")]
    SimpleType,
    #[token(b"target")]
    Target,
    #[regex(br"[a-zA-Z_][a-zA-Z_0-9]*", priority = 1)]
    Word,

    #[token(b"=")]
    Equals,
    #[token(b",")]
    Comma,
    #[token(b"*")]
    Star,
    #[token(b"!")]
    Exclamation,
    #[token(b"|")]
    Bar,
    #[token(b"...")]
    Ellipsis,
    #[token(b"(")]
    OpenParen,
    #[token(b")")]
    CloseParen,
    #[token(b"[")]
    OpenBracket,
    #[token(b"]")]
    CloseBracket,
    #[token(b"{")]
    OpenBrace,
    #[token(b"}")]
    CloseBrace,
    #[token(b"<")]
    Less,
    #[token(b">")]
    Greater,

    Invalid,
    End,
}

impl Token {
    /// What a message calls the token when it is missing.
    pub fn description(self) -> &'static str {
        match self {
            Self::Local => "a name that starts with `%`",
            Self::Global => "a name that starts with `@`",
            Self::Comdat => "a name that starts with `$`",
            Self::MetadataName => "a kind of metadata",
            Self::AttributeGroup => "an attribute group",
            Self::String => "a string",
            Self::Integer => "an integer",
            Self::Equals => "`=`",
            Self::Comma => "`,`",
            Self::Star => "`*`",
            Self::Exclamation => "`!`",
            Self::OpenParen => "`(`",
            Self::CloseParen => "`)`",
            Self::OpenBracket => "`[`",
            Self::CloseBracket => "`]`",
            Self::OpenBrace => "`{`",
            Self::CloseBrace => "`}`",
            Self::Less => "`<`",
            Self::Greater => "`>`",
            _ => "a keyword",
        }
    }
}
