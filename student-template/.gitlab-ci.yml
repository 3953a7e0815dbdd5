# Grades every push, for your own feedback. 每次推送都会自动评分，结果供你自己参考。
grade:
  # This image has Python too, but no pip.
  image: node:22
  timeout: 15 minutes
  script:
    - |
      for file in requirements.txt */requirements.txt; do
        if [ -f "$file" ]; then
          apt-get update && apt-get install -y python3-pip
          PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install -r "$file"
        fi
      done
    - npm run --silent grade -- --python python3 --since "$CI_COMMIT_BEFORE_SHA" --report junit=grade.xml --report html=grade.html
  artifacts:
    when: always
    paths: ["grade*.html"]
    reports:
      junit: grade*.xml
