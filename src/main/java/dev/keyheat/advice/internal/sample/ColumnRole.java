package dev.keyheat.advice.internal.sample;

import java.util.Locale;
import java.util.regex.Pattern;

/** What a column's name says of it. Values alone do not tell a customer from the thread that served one. The earlier is the better lead for a key. */
public enum ColumnRole {
    /** It names what a row is about. */
    ENTITY,
    UNKNOWN,
    /** It may change for one entity. */
    PASSING,

    /** It may change too, and is personal data, which keys carry into logs and monitoring. */
    PERSONAL,
    /** It is what a row of metrics or of dispatches is about, and in any other log only says what served the request. */
    AMBIGUOUS,

    /** It says how a request was made or served, which no later reader knows. */
    PLUMBING,

    /** It says how a request ended, which its writer cannot know when it makes the key. */
    OUTCOME,

    /** Keys show in logs, monitoring and backups, where such a value must never be. */
    SECRET;

    /** The endings that name an id in any trade, and the parties that every system has. */
    private static final Pattern OF_AN_ID = Pattern.compile(
            "(.* )?(id|key|no|nr|num|number|serial|code|user|device|account|customer|tenant|shard|partition|client)s?");

    private static final Pattern OF_A_THING =
            Pattern.compile("(.* )?(uuid|guid|host|hostname|sensor|vehicle|meter|symbol|sku|vin|imei)");
    private static final Pattern OF_A_PARTY = Pattern.compile(
            "(.* )?(user|device|account|customer|tenant|sensor|vehicle|meter|player|member) ?(id|key|no|nr|num|number|uuid|guid)?");
    private static final Pattern OF_THE_PASSING = Pattern.compile(
            "(.* )?(session|thread|request|req|trace|span|correlation|batch|ip|addr|address|url|uri|path|referr?er|caller)( .*)?|client");
    private static final Pattern OF_A_PERSON = Pattern.compile(
            "(.* )?(e?mail|phone|surname|(first|last|full|given|family) ?name)( address| no| nr| num| number)?");
    private static final Pattern OF_PLUMBING = Pattern.compile(
            "(.* )?(thread|worker|pod|container|peer|port|pid|tid|agent|useragent|version|build|connection|conn"
                    + "|coordinator|upstream|backend|region ?server|app profile( id)?|handler|logger|cipher|protocol|commit (sha|hash)|idempotency key)( name)?");
    private static final Pattern OF_AN_OUTCOME = Pattern.compile(
            "(.* )?((status|result|outcome|error|err|exception|failure|retry|attempt)( (code|no|nr|num|number|type|class|name|reason))?"
                    + "|(exit|response|return|http|grpc) code)");
    private static final Pattern OF_A_SECRET = Pattern.compile(
            "(.* )?((password|passwd|secret|credentials?|authorization|cookie|jwt|ssn|cvv|iban)( hash| header| key)?"
                    + "|(api|access|private) ?key( id)?|token|(card|passport|social security) (no|nr|num|number)|credit card)");

    private static final Pattern OF_A_SORT = Pattern.compile(
            "(.* )?(action|event|verb|method|type|kind|category|class|level|severity|priority)( name)?");

    private static final Pattern OF_A_SERVER = Pattern.compile(
            "(region|tablet|storage|data|db|redis|t)? ?(server|node|replica|cluster|backend|upstream) ?(id|name|host|addr|address)?");

    private static final Pattern OF_A_RELEASE = Pattern.compile(
            "((app|application|client|service|sdk|firmware|fw|code|git) )?(version|ver|build|release|revision|commit)( (id|no|nr|num|number|sha|hash))?");

    private static final Pattern OF_EITHER = Pattern.compile("(pod|container|agent|worker|port)( name)?");

    static ColumnRole of(String name) {
        String words = wordsOf(name);
        if (OF_A_SECRET.matcher(words).matches()) {
            return SECRET;
        } else if (OF_AN_OUTCOME.matcher(words).matches()) {
            return OUTCOME;
        } else if (OF_EITHER.matcher(words).matches()) {
            return AMBIGUOUS;
        } else if (OF_PLUMBING.matcher(words).matches()) {
            return PLUMBING;
        } else if (OF_A_PERSON.matcher(words).matches()) {
            return PERSONAL;
        } else if (OF_THE_PASSING.matcher(words).matches()) {
            return PASSING;
        }
        return namesAnId(name) || OF_A_THING.matcher(words).matches() ? ENTITY : UNKNOWN;
    }

    boolean mayBeInAKey() {
        return this != OUTCOME && this != SECRET;
    }

    /** Whether even short numbers in such a column are ids. */
    static boolean namesAnId(String name) {
        return OF_AN_ID.matcher(wordsOf(name)).matches();
    }

    /** Whether it names somebody or something that makes many records, however few of them one log has. */
    static boolean namesAParty(String name) {
        return OF_A_PARTY.matcher(wordsOf(name)).matches();
    }

    /** Whether it says what served a request, and not who sent it. */
    public static boolean namesAServer(String name) {
        return OF_A_SERVER.matcher(wordsOf(name)).matches();
    }

    /** Whether it says which code sent a request. */
    public static boolean namesARelease(String name) {
        return OF_A_RELEASE.matcher(wordsOf(name)).matches();
    }

    static boolean namesASort(String name) {
        return OF_A_SORT.matcher(wordsOf(name)).matches();
    }

    /** In lower case, with a space between words, whether marks or capitals part them. */
    private static String wordsOf(String name) {
        return name.replaceAll("(?<=[a-z])(?=[A-Z])|[^\\p{Alpha}]+", " ")
                .strip()
                .toLowerCase(Locale.ROOT);
    }
}
