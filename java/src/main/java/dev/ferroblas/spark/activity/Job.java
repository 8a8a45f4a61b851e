package dev.ferroblas.spark.activity;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.storage.RDDInfo;

/** What the start of a job says of the fit that it belongs to. */
final class Job {
  /** Spark Connect puts its own words in place of every stack, but tags each request's jobs. */
  private static final Pattern REQUEST = Pattern.compile("SparkConnect_OperationTag[^,]*");

  /** Of these classes' lazy results, only the RDDs say who made them. */
  private static final Pattern LAZY =
      Pattern.compile(" at (BlockMatrix|RowMatrix|MatrixFactorizationModel)\\.scala");

  final int id;
  final long time;
  final boolean isDisabled;
  final boolean hidesStack;
  final String description;
  final CallSite site;

  /** Null if it belongs to none. */
  final Query query;

  /** The same for the jobs of one query, and for the attempts of one {@code take}. */
  final String subject;

  final Set<Integer> stages = new HashSet<>();
  final NavigableSet<Integer> rdds = new TreeSet<>();

  /** The class of MLlib's whose lazy result it computes; or null. */
  String producer;

  Fit fit;

  Job(SparkListenerJobStart start, Map<String, Query> queries) {
    Properties properties = start.properties() == null ? new Properties() : start.properties();
    id = start.jobId();
    time = start.time();
    isDisabled = properties.getProperty(Activity.DISABLED) != null;
    hidesStack = properties.getProperty("callSite.long") != null;
    description = Activity.shortened(properties.getProperty("spark.job.description", ""));
    query = queries.get(properties.getProperty("spark.sql.execution.id"));
    producer = query == null ? null : query.model;

    List<StageInfo> infos = Scala.list(start, "stageInfos", StageInfo.class);
    infos.forEach(this::add);
    String stack =
        infos.stream()
            .max(Comparator.comparingInt(StageInfo::stageId))
            .map(StageInfo::details)
            .orElse("");
    CallSite own = new CallSite(stack);
    site = own.name == null && query != null ? query.site : own;

    Matcher request = REQUEST.matcher(properties.getProperty("spark.job.tags", ""));
    if (request.find()) {
      subject = request.group();
    } else if (query != null) {
      subject = subjectOf(query.id);
    } else {
      subject = rdds.isEmpty() ? "job " + id : "rdd " + rdds.last();
    }
  }

  static String subjectOf(String query) {
    return "query " + query;
  }

  private void add(StageInfo stage) {
    stages.add(stage.stageId());
    for (RDDInfo rdd : Scala.list(stage, "rddInfos", RDDInfo.class)) {
      rdds.add(rdd.id());
      Matcher maker = LAZY.matcher(String.valueOf(rdd.callSite()));
      producer = producer == null && maker.find() ? maker.group(1) : producer;
    }
  }
}
