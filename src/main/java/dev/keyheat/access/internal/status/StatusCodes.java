package dev.keyheat.access.internal.status;

import dev.keyheat.access.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Judges the statuses that mean the same in any column. A failure is what an on-call engineer would lay at the store's
 * door: a fault, throttling or a timeout. A client's own mistake is an answer.
 */
public final class StatusCodes {
    /** By number. */
    private static final List<String> GRPC = words("""
            OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS PERMISSION_DENIED
            RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED INTERNAL UNAVAILABLE DATA_LOSS
            UNAUTHENTICATED""");

    /** A timeout, throttling, and nginx's code for a client that gave up waiting. */
    private static final Set<Integer> FAILING_4XX = Set.of(408, 429, 499);

    private static final Set<String> FAILURES = Set.copyOf(words("""
            cancelled canceled unknown deadlineexceeded resourceexhausted aborted unimplemented internal unavailable
            dataloss slowdown serviceunavailable notimplemented toomanyrequests badgateway requestlimitexceeded
            provisionedthroughputexceeded err error fail failed failure fatal ko nok notok busy overloaded refused"""));

    private static final Set<String> ANSWERS = Set.copyOf(words("""
            ok okay success successful succeeded unset noerror hit miss found created accepted nocontent partialcontent
            notmodified movedpermanently alreadyexists permissiondenied failedprecondition outofrange unauthenticated
            unauthorized forbidden badrequest conflict gone clienterror accessdenied allaccessdisabled preconditionfailed
            conditionalcheckfailed conditionalrequestconflict operationaborted methodnotallowed signaturedoesnotmatch
            expiredtoken requesttimetooskewed baddigest entitytoolarge entitytoosmall incompletebody keytoolong
            bucketalreadyexists bucketalreadyownedbyyou bucketnotempty authorizationheadermalformed validation"""));

    private static final Pattern FAILING_PHRASE = Pattern.compile(".*(timeout|timedout|throttl|ratelimit).*");
    private static final Pattern NOT_FOUND = Pattern.compile(".*(notfound|nosuch|doesnotexist).*|miss");
    private static final Pattern CONFLICT =
            Pattern.compile(".*(aborted|conflict|precondition|conditionalcheck|alreadyexists).*");
    private static final Pattern ALREADY_DONE = Pattern.compile(".*(alreadyexists|duplicate).*");
    private static final Pattern SUCCESS = Pattern.compile("ok|okay|success(ful)?|succeeded");
    private static final String BAD_REQUEST = "(invalid|malformed|missing).+";
    private static final Pattern REJECTION = Pattern.compile(
            BAD_REQUEST + "|.*(denied|forbidden|badrequest|unauth|outofrange|toolarge|toolong|validation).*");
    private static final Pattern ANSWERING_PHRASE =
            Pattern.compile(NOT_FOUND.pattern() + "|.*redirect.*|" + BAD_REQUEST);

    /** {@code 503}, a spreadsheet's {@code 503.0}, the class {@code 5xx}, or a code with its reason. */
    private static final Pattern HTTP = Pattern.compile("(?i)(?:http\\W?)?([1-5](?:\\d\\d|xx))(?:\\.0|[,:]? .*)?");

    private static final Pattern SMALL_NUMBER = Pattern.compile("(\\d\\d?)(?:\\.0)?");

    /** What libraries put around a code's name, as in {@code StatusCode.ABORTED} and {@code ThrottlingException}. */
    private static final Pattern WRAPPED = Pattern.compile("(?:grpc)?(?:status)?(?:codes?)?(.+?)(exception|error)?");

    private StatusCodes() {}

    /** The name of a gRPC code, or the number itself if it has none. */
    public static String grpcName(int code) {
        return code >= 0 && code < GRPC.size() ? GRPC.get(code) : Integer.toString(code);
    }

    /** The name of a gRPC code that is given by number, or the number of one that is given by name. */
    public static Optional<String> otherGrpcSpelling(String code) {
        int named = GRPC.indexOf(code);
        return named >= 0
                ? Optional.of(Integer.toString(named))
                : IntStream.range(0, GRPC.size())
                        .filter(number -> code.equals(Integer.toString(number)))
                        .mapToObj(GRPC::get)
                        .findFirst();
    }

    /** Judges an HTTP code, a gRPC code or its name, an S3 error code or an everyday word. */
    public static Outcome judge(String value) {
        Matcher http = HTTP.matcher(value);
        if (http.matches()) {
            int code = Integer.parseInt(http.group(1).replaceAll("\\D", "0"));
            return code >= 500 || FAILING_4XX.contains(code) ? Outcome.FAILED : Outcome.ANSWERED;
        }
        Matcher number = SMALL_NUMBER.matcher(value);
        if (number.matches()) {
            return judgeWord(grpcName(Integer.parseInt(number.group(1))));
        }
        Outcome beforeMessage = judgeWord(value.split(":", 2)[0]);
        return beforeMessage == Outcome.UNKNOWN ? judgeWord(value) : beforeMessage;
    }

    /** Whether a status says that there is no such row, in any of the spellings that {@link #judge} knows. */
    public static boolean isNotFound(String value) {
        return means(value, Set.of("404"), NOT_FOUND);
    }

    /** Whether it says that another writer came first, as to a lock or a conditional write. */
    public static boolean isConflict(String value) {
        return means(value, Set.of("409", "412"), CONFLICT);
    }

    /** Whether it says that a row which was to be made is there already. */
    public static boolean isAlreadyDone(String value) {
        return means(value, Set.of(), ALREADY_DONE);
    }

    /** Whether it says that all went as asked. */
    public static boolean isSuccess(String value) {
        return means(value, Set.of("200", "2xx"), SUCCESS);
    }

    /** Whether it says that the request itself is wrong or not allowed, so that sending it again cannot help. */
    public static boolean isRejection(String value) {
        return means(value, Set.of("400", "401", "403", "413", "422"), REJECTION);
    }

    private static boolean means(String value, Set<String> httpCodes, Pattern words) {
        Matcher http = HTTP.matcher(value);
        Matcher number = SMALL_NUMBER.matcher(value);
        return http.matches()
                ? httpCodes.contains(http.group(1))
                : words.matcher(Role.spelling(number.matches() ? grpcName(Integer.parseInt(number.group(1))) : value))
                        .matches();
    }

    static boolean isHttp(String value) {
        return HTTP.matcher(value).matches();
    }

    static boolean isSmallNumber(String value) {
        return SMALL_NUMBER.matcher(value).matches();
    }

    private static Outcome judgeWord(String text) {
        String word = Role.spelling(text);
        Matcher wrapped = WRAPPED.matcher(word);
        if (!wrapped.matches()) {
            return Outcome.UNKNOWN;
        } else if (FAILURES.contains(wrapped.group(1))
                || FAILING_PHRASE.matcher(word).matches()) {
            return Outcome.FAILED;
        } else if (ANSWERS.contains(word)
                || ANSWERS.contains(wrapped.group(1))
                || ANSWERING_PHRASE.matcher(word).matches()) {
            return Outcome.ANSWERED;
        }
        return wrapped.group(2) == null ? Outcome.UNKNOWN : Outcome.FAILED;
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+", -1));
    }
}
